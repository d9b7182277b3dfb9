#include "report/captures/shown_pose.hpp"

#include "evidence/pose_evidence.hpp"
#include "math/quantise.hpp"
#include "math/rotation.hpp"

namespace surefoot::report {
namespace {

// A point nearer than this many metres to an axis does not say how things are turned about it.
constexpr float kLeastLever = 0.005F;
constexpr float kToeLength = 0.07F;
constexpr float kToeProbeHeight = 0.1F;

// Three points of a rigid part.
struct Tripod {
  Vec3 base;
  Vec3 tip;
  Vec3 aside;
};

// Takes one base to the other, lines up the tips, and then twists to line up the third points.
Transform fit(const Tripod& from, const Tripod& to) {
  const Vec3 axis = normalised(to.tip - to.base, kUp);
  Quat turn = rotation_between(from.tip - from.base, axis);

  const Vec3 lever = along_plane(turn * (from.aside - from.base), axis);
  const Vec3 wanted = along_plane(to.aside - to.base, axis);
  const float trust = smoothstep(std::min(length(lever), length(wanted)) / kLeastLever - 1);
  turn = rotation_about(axis, trust * angle_about(axis, lever, wanted)) * turn;
  return {turn, to.base - turn * from.base};
}

Transform swing(Vec3 base, Vec3 tip, Vec3 new_base, Vec3 new_tip) {
  const Quat turn = rotation_between(tip - base, new_tip - new_base);
  return {turn, new_base - turn * base};
}

}  // namespace

ShownPoser::ShownPoser(CharacterPtr character, int tick_rate, const World* world)
    : character_(std::move(character)),
      world_(world),
      tick_rate_(tick_rate),
      poser_(character_, tick_rate),
      joints_(character_->skeleton.parents.size()),
      moved_(joints_.size()) {
  poser_.pose({.state = character_->graph.first_state}, 0, joints_);
  for (const Leg& leg : character_->rig.legs) {
    const Vec3 ahead = normalised(joints_[leg.ankle].rotation * (leg.ball - leg.heel));
    toe_directions_.push_back(leg.toe == kNoJoint ? Vec3{}
                                                  : inverse(joints_[leg.toe].rotation) * ahead);
  }
}

std::span<const Transform> ShownPoser::pose(const State& state) {
  poser_.pose(state, 0, joints_, Space::kLocal);
  return joints_;
}

// Moves all that hangs from the joint with it.
void ShownPoser::move(JointIndex joint, const Transform& change) {
  const std::vector<JointIndex>& parents = character_->skeleton.parents;
  for (std::size_t each = joint; each < joints_.size(); ++each) {
    const JointIndex parent = parents[each];
    moved_[each] = each == joint || (parent != kNoJoint && parent >= joint && moved_[parent]);
    if (moved_[each]) {
      joints_[each] = change * joints_[each];
    }
  }
}

// All joints go with them, since a spine may hang beside the pelvis.
void ShownPoser::fit_hips(const BothLegs& shown) {
  const std::vector<Leg>& legs = character_->rig.legs;
  const Transform change = swing(joints_[legs[0].hip].translation, joints_[legs[1].hip].translation,
                                 shown[0].hip, shown[1].hip);
  for (Transform& joint : joints_) {
    joint = change * joint;
  }
}

void ShownPoser::fit_leg(const Leg& leg, const LegPoints& shown) {
  const auto at = [&](JointIndex joint) { return joints_[joint].translation; };
  move(leg.hip,
       fit({at(leg.hip), at(leg.ankle), at(leg.knee)}, {shown.hip, shown.ankle, shown.knee}));
  move(leg.hip, swing(at(leg.hip), at(leg.knee), shown.hip, shown.knee));
  move(leg.knee, swing(at(leg.knee), at(leg.ankle), shown.knee, shown.ankle));

  const Transform ankle = joints_[leg.ankle];
  move(leg.ankle, fit({ankle.translation, ankle * leg.ball, ankle * leg.heel},
                      {shown.ankle, shown.ball, shown.heel}));
}

// The IK bends the toes when it raises a heel. That is not on record, so they rest on the ground.
void ShownPoser::lift_toes(std::size_t side, const FrameEvent& frame) {
  const JointIndex toe = character_->rig.legs[side].toe;
  if (world_ == nullptr || toe == kNoJoint || !frame.foot_ik) {
    return;
  }
  const Vec3 probe = turned(frame.after_ik[side].ball, frame.yaw) + kUp * kToeProbeHeight;
  const std::optional<GroundHit> hit =
      world_->cast_down(frame.position + probe, 2 * kToeProbeHeight,
                        {frame.world_time, tick_rate_, character_->body.collides});
  if (!hit) {
    return;
  }

  const Vec3 normal = turned(hit->normal, -frame.yaw);
  const Vec3 direction = joints_[toe].rotation * toe_directions_[side];
  const float room = std::max(hit->distance - kToeProbeHeight, 0.0F) / kToeLength;
  const float excess = -dot(direction, normal) - room;
  if (excess > 0) {
    const Vec3 base = joints_[toe].translation;
    move(toe, swing(base, base + direction, base, base + direction + normal * excess));
  }
}

std::span<const Transform> ShownPoser::pose(const FrameEvent& frame) {
  poser_.pose_between(frame.from, frame.to, frame.fraction, joints_, Space::kLocal);
  matched_ = !frame.posed || hash_pose(joints_) == frame.pose_hash;
  const std::vector<Leg>& legs = character_->rig.legs;
  if (legs.empty()) {
    return joints_;
  }

  const std::vector<JointIndex>& parents = character_->skeleton.parents;
  to_model_space(parents, joints_);
  fit_hips(frame.after_ik);
  for (std::size_t side = 0; side < legs.size(); ++side) {
    fit_leg(legs[side], frame.after_ik[side]);
    lift_toes(side, frame);
  }

  for (std::size_t joint = joints_.size(); joint-- > 0;) {
    if (parents[joint] != kNoJoint) {
      joints_[joint] = inverse(joints_[parents[joint]]) * joints_[joint];
    }
  }
  return joints_;
}

}  // namespace surefoot::report
