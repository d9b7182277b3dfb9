#include "view/feet/foot_planter.hpp"

#include "math/quantise.hpp"

namespace surefoot {
namespace {

// The parts that move as one. Each leg has a thigh, a shin, a foot and toes, in that order.
constexpr std::uint8_t kUnmoved = 0;
constexpr std::uint8_t kBody = 1;
constexpr std::uint8_t kFirstLegPart = 2;
constexpr std::uint8_t kPartsInALeg = 4;
constexpr std::size_t kPartCount = kFirstLegPart + kLegCount * kPartsInALeg;

// Shares of a straight leg. Near straight, a millimetre at the ankle is a centimetre at the knee.
constexpr float kEasyReach = 0.97F;
constexpr float kMostReach = 0.995F;

// A leg folds no shorter than this share of its length, or this share of its animated span.
constexpr float kLeastReach = 0.4F;
constexpr float kMostFold = 0.8F;

// The pelvis drops by at most this many leg lengths.
constexpr float kMaxCrouch = 0.35F;
constexpr float kMaxLevelCrouch = 0.07F;
constexpr float kLowHips = 0.4F;
constexpr float kHighHips = 0.8F;
constexpr float kCrouchStiffness = 25;
constexpr float kCrouchForesight = 0.07F;
constexpr float kMaxHurry = 0.8F;  // m/s
// It waits a little before it comes back up, so that it does not bob with each step.
constexpr float kRiseHalfLife = 0.07F;
// A swinging foot starts to draw the pelvis down this long before it lands.
constexpr float kLandingForesight = 0.19F;

// In m/s, or for each metre of a faster run.
constexpr float kMaxHeave = 1.7F;
constexpr float kMaxHeaveGradient = 1;

// The share of a foot's twist that its knee follows.
constexpr float kKneeTwist = 0.6F;

Marks marks_of(std::size_t side, unsigned points) {
  return {(points >> 2 * side & 1U) != 0, (points >> 2 * side & 2U) != 0};
}

// How far the hip could rise and still be within `reach` of the ankle.
float headroom(Vec3 hip, Vec3 ankle, float reach) {
  const Vec3 level = horizontal(ankle - hip);
  // A foot too far out to the side is past helping by a crouch.
  const float upright = std::max(reach * reach - dot(level, level), reach * reach / 4);
  return ankle.y + std::sqrt(upright) - hip.y;
}

// Eases towards `most` from `easy` on, so a knee slows before it is straight.
Vec3 softly_within(Vec3 hip, Vec3 ankle, float easy, float most) {
  const float span = distance(hip, ankle);
  if (span <= easy) {
    return ankle;
  }
  const float over = (span - easy) / (most - easy);
  return mix(hip, ankle, (easy + (most - easy) * over / std::sqrt(1 + over * over)) / span);
}

// A held foot that is out of reach goes straight off the ground: it is lifted, never dragged.
Vec3 lifted_within(Vec3 hip, Vec3 ankle, Vec3 normal, float most) {
  const Vec3 across = along_plane(ankle - hip, normal);
  const float deepest = std::sqrt(std::max(most * most - dot(across, across), 0.0F));
  return hip + clamp_length(across + normal * std::max(dot(ankle - hip, normal), -deepest), most);
}

// An ankle that passed close by its hip would flip the knee right round.
Vec3 unfolded(Vec3 hip, Vec3 ankle, Vec3 animated_leg, float least) {
  const Vec3 along = normalised(animated_leg);
  const float shortfall =
      std::min(kMostFold * length(animated_leg), least) - dot(ankle - hip, along);
  return ankle + along * std::max(shortfall, 0.0F);
}

}  // namespace

FootPlanter::FootPlanter(const Character& character, const World& world, const Gait& gait)
    : character_(&character), world_(&world), gait_(&gait) {
  const Rig& rig = character.rig;
  if (rig.legs.empty()) {
    return;
  }

  const std::vector<JointIndex>& parents = character.skeleton.parents;
  parts_.assign(parents.size(), kUnmoved);
  parts_[rig.pelvis] = kBody;
  std::uint8_t part = kFirstLegPart;
  for (const Leg& leg : rig.legs) {
    for (const JointIndex joint : {leg.hip, leg.knee, leg.ankle, leg.toe}) {
      if (joint != kNoJoint) {
        parts_[joint] = part;
      }
      ++part;
    }
  }
  // All else rides with the body, bar a root on the ground: a spine may hang beside the pelvis.
  for (std::size_t joint = 0; joint < parents.size(); ++joint) {
    if (parts_[joint] == kUnmoved && parents[joint] != kNoJoint) {
      parts_[joint] = std::max(parts_[parents[joint]], kBody);
    }
  }

  const Leg& leg = rig.legs[0];
  for (JointIndex joint = leg.ankle; joint != leg.hip; joint = parents[joint]) {
    leg_length_ += length(key_of(character.clips[0], 0, joint).translation);
  }
  for (const Leg& each : rig.legs) {
    feet_.emplace_back(each, leg_length_);
  }
}

FootPlanter::Limb FootPlanter::limb_of(const Leg& leg, const Transform& to_world,
                                       std::span<const Transform> joints) const {
  Limb limb{
      {to_world * joints[leg.hip], to_world * joints[leg.knee], to_world * joints[leg.ankle]}};
  const float straight = full_reach(limb.animated, leg.hinge);
  const float animated = distance(limb.animated.upper.translation, limb.animated.end.translation);
  limb.easy_reach = std::clamp(animated, kEasyReach * straight, 0.9995F * straight);
  limb.most_reach = std::max(kMostReach * straight, mix(limb.easy_reach, straight, 0.5F));
  return limb;
}

float FootPlanter::crouch(const Limbs& limbs, const Carriage& carriage, bool fresh,
                                 float seconds) {
  const Patch ramp = ramp_.plane();
  float wanted = 0;
  float needed = 0;
  float deepest = 0;
  for (std::size_t side = 0; side < kLegCount; ++side) {
    const GroundedFoot& foot = feet_[side];
    const Limb& limb = limbs[side];
    const Vec3 hip = limb.animated.upper.translation + ramp.point;
    deepest = std::min(deepest, foot.foothold().point.y - ramp.point.y);
    const float nearness = 1 - smoothstep(foot.seconds_to_landing() / kLandingForesight);
    wanted = std::min(wanted, nearness * headroom(hip, limb.target.translation, limb.easy_reach));

    // Ground that will be lower than the leg has slack for needs a crouch by then.
    if (foot.is_firm()) {
      const Vec3 later = kUp * dot(ramp.gradient, carriage.velocity) - foot.drift();
      wanted = std::min(wanted, headroom(hip + later * kCrouchForesight, limb.target.translation,
                                         limb.easy_reach));
      needed = std::min(needed, headroom(hip, limb.target.translation, limb.most_reach));
    } else {
      const float body = ramp.height_at(carriage.velocity * foot.seconds_to_landing());
      wanted = std::min(wanted, nearness * (foot.foothold().point.y - body + limb.cue.slack -
                                            (1 - kEasyReach) * leg_length_));
    }
  }

  // It drops to reach low ground. To reach a foot left behind on the level, a step looks better.
  const float lowest = std::max(deepest - kMaxLevelCrouch * leg_length_, -kMaxCrouch * leg_length_);
  wanted = std::max(wanted, lowest);
  lowest_lately_ = std::min(wanted, fresh ? 0 : lowest_lately_ * halved(seconds / kRiseHalfLife));
  if (fresh) {
    crouch_ = {lowest_lately_};
  }
  const float before = crouch_.value;
  crouch_.follow(lowest_lately_, kCrouchStiffness, seconds);

  // A little hurry here saves a step.
  const float hurried = std::max({needed, before - kMaxHurry * seconds, lowest});
  if (hurried < crouch_.value) {
    crouch_ = {hurried, (hurried - before) / seconds};
  }
  return crouch_.value;
}

// Keeps the ground from heaving the pelvis up or down faster than a walker's goes.
float FootPlanter::paced(float raised, float hips, Vec3 moved, float seconds) {
  const float most = std::max(kMaxHeave * seconds, kMaxHeaveGradient * length(horizontal(moved)));
  const float animated = hips - hips_;
  const float heave = moved.y + raised - raised_;
  const float allowed = std::clamp(heave, std::min(-most - animated, 0.0F), std::max(most - animated, 0.0F));
  return raised + (allowed - heave);
}

TwoBones FootPlanter::solve(std::size_t side, const Limb& limb, float raised) const {
  const GroundedFoot& foot = feet_[side];
  const Vec3 animated_hip = limb.animated.upper.translation;
  const Vec3 hip = animated_hip + kUp * raised;
  const Vec3 animated_leg = limb.animated.end.translation - animated_hip;
  const Vec3 target = limb.target.translation;
  const Vec3 ankle =
      foot.is_held()
          ? lifted_within(hip, target, normalised(kUp - foot.foothold().gradient), limb.most_reach)
          : softly_within(hip, unfolded(hip, target, animated_leg, kLeastReach * leg_length_),
                          limb.easy_reach, limb.most_reach);

  const Vec3 axis = normalised(-animated_leg, kUp);
  const Quat twist = rotation_about(axis, kKneeTwist * foot.twist() * axis.y);
  const Transform move{twist, hip - twist * animated_hip};
  const TwoBones moved{move * limb.animated.upper, move * limb.animated.middle,
                       move * limb.animated.end};

  TwoBones solved = reach_for(moved, character_->rig.legs[side].hinge, ankle);
  solved.end.rotation = limb.target.rotation;
  return solved;
}

float FootPlanter::plant(const Carriage& carriage, const Playback& playback, std::uint8_t marks,
                         std::uint8_t marks_soon, float seconds, std::span<Transform> joints) {
  if (feet_.empty()) {
    return 0;
  }

  const bool fresh = !last_position_;
  const Vec3 moved = fresh ? Vec3{} : carriage.position - *last_position_;
  last_position_ = carriage.position;

  const GroundProbe ground(*world_, character_->body, carriage.position);
  const bool active = carriage.grounded && character_->graph.states[playback.state].plants_feet;
  if (fresh) {
    ramp_.start(ground, active);
  } else {
    ramp_.follow(ground, carriage, moved, active, seconds);
  }

  const Transform to_world{rotation_about(kUp, carriage.yaw)};
  const GaitCues cues = gait_->cues(playback);
  const std::vector<Leg>& legs = character_->rig.legs;
  Limbs limbs{limb_of(legs[0], to_world, joints), limb_of(legs[1], to_world, joints)};
  const auto frame_of = [&](std::size_t side) {
    return FootFrame{.ground = ground,
                     .carriage = carriage,
                     .ramp = ramp_.plane(),
                     .ankle = limbs[side].animated.end,
                     .hip = limbs[side].animated.upper.translation,
                     .cue = cues.feet[side],
                     .slip = carriage.velocity - to_world * cues.stride_velocity,
                     .marks = active ? marks_of(side, marks) : Marks{},
                     .marks_soon = active ? marks_of(side, marks_soon) : Marks{},
                     .follows_ground = active,
                     .other_is_firm = feet_[1 - side].is_firm(),
                     .seconds = seconds};
  };

  for (std::size_t side = 0; side < kLegCount; ++side) {
    limbs[side].cue = cues.feet[side];
    if (fresh) {
      feet_[side].start(frame_of(side));
    }
    limbs[side].target = feet_[side].aim(frame_of(side), moved);
  }
  // A body that is low already, as in a roll, has less room to drop.
  const float hips =  joints[character_->rig.pelvis].translation.y;
  const float room = smoothstep((hips / leg_length_ - kLowHips) / (kHighHips - kLowHips));
  float raised = ramp_.plane().point.y + room * crouch(limbs, carriage, fresh, seconds);
  if (active && !fresh) {
    raised = paced(raised, hips, moved, seconds);
  }
  raised_ = raised;
  hips_ = hips;

  std::array<Transform, kPartCount> changes;
  changes[kBody].translation = kUp * raised;
  for (std::size_t side = 0; side < kLegCount; ++side) {
    const Leg& leg = legs[side];
    const TwoBones solved = solve(side, limbs[side], raised);
    feet_[side].settle(frame_of(side), solved.end);

    const Transform to_model = inverse(to_world);
    Transform* change = &changes[kFirstLegPart + side * kPartsInALeg];
    change[0] = to_model * solved.upper * inverse(joints[leg.hip]);
    change[1] = to_model * solved.middle * inverse(joints[leg.knee]);
    change[2] = to_model * solved.end * inverse(joints[leg.ankle]);
    if (leg.toe != kNoJoint) {
      Transform toe = change[2] * joints[leg.toe];
      toe.rotation = inverse(feet_[side].heel_raise(to_model * solved.end)) * toe.rotation;
      change[3] = toe * inverse(joints[leg.toe]);
    }
  }

  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    joints[joint] = changes[parts_[joint]] * joints[joint];
  }
  return raised;
}

}  // namespace surefoot
