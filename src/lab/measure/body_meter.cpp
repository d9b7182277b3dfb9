#include "lab/measure/body_meter.hpp"

#include "match/conveyance.hpp"
#include "math/quantise.hpp"
#include "math/two_bone.hpp"

namespace surefoot {
namespace {

constexpr float kPlantedHeight = 0.02F;
// A point's surface is the first below this height above it. Deeper than that, it is in a wall.
constexpr float kProbeHeight = 0.4F;
constexpr float kSampleRate = 60;

}  // namespace

void BodyMeter::end_plant(std::size_t index) {
  if (plants_[index]) {
    measures_->slide.add(plants_[index]->slide);
    plants_[index].reset();
  }
}

void BodyMeter::cut() {
  for (std::size_t index = 0; index < plants_.size(); ++index) {
    end_plant(index);
  }
  root_.reset();
}

void BodyMeter::add_contact(std::size_t index, Vec3 point, bool marked, Position root,
                            const WorldQuery& query) {
  const Position from = root + (point + kUp * kProbeHeight);
  const std::optional<GroundHit> hit = world_->cast_down(from, 2 * kProbeHeight, query);
  const float height =
      hit ? dot(point - (from - root) + kUp * hit->distance, hit->normal) : kProbeHeight;
  measures_->penetration.add(std::max(-height, 0.0F));

  if (marked) {
    measures_->marked_penetration.add(std::max(-height, 0.0F));
  }

  const bool planted = marked && std::abs(height) <= kPlantedHeight;
  measures_->marked_frames += marked ? 1 : 0;
  measures_->planted_frames += planted ? 1 : 0;

  std::optional<Plant>& plant = plants_[index];
  if (!planted) {
    end_plant(index);
  } else if (plant) {
    const Conveyance ride(*world_, hit->platform, world_time_, query);
    const Vec3 moved = point - plant->point - ride.shift_of(root, plant->point);
    plant = {point, plant->slide + length(along_plane(moved, hit->normal))};
  } else {
    plant = {point, 0};
  }
}

void BodyMeter::add_legs(std::span<const Transform> joints) {
  std::size_t bone = 0;
  for (const Leg& leg : character_->rig.legs) {
    const TwoBones limb{joints[leg.hip], joints[leg.knee], joints[leg.ankle]};
    measures_->backward_bend = std::max(measures_->backward_bend, -bend_of(limb, leg.hinge));

    for (const Transform& other_end : {limb.upper, limb.end}) {
      const float now = distance(limb.middle.translation, other_end.translation);
      const float first = bone_lengths_[bone].value_or(now);
      bone_lengths_[bone++] = first;
      measures_->bone_stretch = std::max(measures_->bone_stretch, std::abs(now - first));
    }
  }
}

void BodyMeter::add_motion(double time, const Tracked& points) {
  const std::array<Tally*, kTracked> tallies{
      &measures_->ankle_acceleration, &measures_->ankle_acceleration, &measures_->knee_acceleration,
      &measures_->knee_acceleration, &measures_->pelvis_acceleration};

  for (; next_sample_time_ <= time; next_sample_time_ += 1.0 / kSampleRate) {
    const double fraction =
        time > last_time_ ? (next_sample_time_ - last_time_) / (time - last_time_) : 1;
    for (std::size_t joint = 0; joint < kTracked; ++joint) {
      const Vec3 sample = mix(last_points_[joint], points[joint], static_cast<float>(fraction));
      if (sample_count_ == 2) {
        const Vec3 change = sample - samples_[1][joint] * 2 + samples_[0][joint];
        tallies[joint]->add(length(change) * kSampleRate * kSampleRate);
      }
      samples_[0][joint] = samples_[1][joint];
      samples_[1][joint] = sample;
    }
    sample_count_ = std::min(sample_count_ + 1, 2);
  }

  last_time_ = time;
  last_points_ = points;
}

void BodyMeter::add(const BodyFrame& frame) {
  const std::vector<Leg>& legs = character_->rig.legs;
  if (legs.empty()) {
    return;
  }
  if (!root_) {
    last_time_ = next_sample_time_ = frame.time;
    sample_count_ = 0;
  }

  const Vec3 moved = frame.position - root_.value_or(frame.position);
  root_ = frame.position;
  for (std::optional<Plant>& plant : plants_) {
    if (plant) {
      plant->point -= moved;
    }
  }
  for (Tracked* points : {&last_points_, &samples_.front(), &samples_.back()}) {
    for (Vec3& point : *points) {
      point -= moved;
    }
  }

  const WorldQuery query{frame.world.time, frame.world.tick_rate, character_->body.collides};
  const Quat facing = rotation_about(kUp, frame.yaw);
  for (std::size_t index = 0; index < kContactPoints; ++index) {
    const Leg& leg = legs[index / 2];
    const Vec3 point = frame.joints[leg.ankle] * (index % 2 == 0 ? leg.heel : leg.ball);
    add_contact(index, facing * point, (frame.marks >> index & 1U) != 0, frame.position, query);
  }
  world_time_ = query.time;

  const auto at = [&](JointIndex joint) { return facing * frame.joints[joint].translation; };
  add_motion(frame.time, {at(legs[0].ankle), at(legs[1].ankle), at(legs[0].knee), at(legs[1].knee),
                          at(character_->rig.pelvis)});
  add_legs(frame.joints);
}

}  // namespace surefoot
