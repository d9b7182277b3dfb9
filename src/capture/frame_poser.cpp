#include "capture/frame_poser.hpp"

#include "asset/character.hpp"
#include "evidence/pose_evidence.hpp"
#include "math/rotation.hpp"

namespace surefoot {
namespace {

// Applies `change` to `top` and to all that hangs from it.
void move_branch(std::span<const JointIndex> parents, JointIndex top, const Transform& change,
                 std::span<Transform> joints) {
  std::array<bool, kMaxJoints> moved{};
  for (std::size_t joint = top; joint < joints.size(); ++joint) {
    moved[joint] = joint == top || (parents[joint] != kNoJoint && moved[parents[joint]]);
    if (moved[joint]) {
      joints[joint] = change * joints[joint];
    }
  }
}

// Takes `from` to `to`, turning by `turn` about it.
Transform pivoted(Vec3 from, Vec3 to, Quat turn) {
  return {turn, to - turn * from};
}

// The ankle, the heel and the ball are rigid together, so they fix the foot's whole rotation.
Quat foot_turn(const LegPoints& from, const LegPoints& to) {
  const Vec3 along = normalised(to.ball - to.heel, kForward);
  const Quat aim = rotation_between(from.ball - from.heel, along);
  const float roll = angle_about(along, aim * (from.ankle - from.heel), to.ankle - to.heel);
  return rotation_about(along, roll) * aim;
}

void fit_leg(const Character& character, std::size_t side, const LegPoints& to,
             std::span<Transform> joints) {
  const Leg& leg = character.rig.legs[side];
  const std::span<const JointIndex> parents = character.skeleton.parents;
  const auto aim = [&](JointIndex joint, JointIndex child, Vec3 start, Vec3 end) {
    const Vec3 at = joints[joint].translation;
    const Quat turn = rotation_between(joints[child].translation - at, end - start);
    move_branch(parents, joint, pivoted(at, start, turn), joints);
  };
  aim(leg.hip, leg.knee, to.hip, to.knee);
  aim(leg.knee, leg.ankle, to.knee, to.ankle);

  const LegPoints foot = leg_points(character.rig, joints)[side];
  move_branch(parents, leg.ankle, pivoted(foot.ankle, to.ankle, foot_turn(foot, to)), joints);
}

}  // namespace

FramePoser::FramePoser(const CaptureReader& capture)
    : characters_(capture.assets().characters),
      tick_rate_(capture.header().tick_rate),
      posers_(characters_.size()) {}

Poser& FramePoser::poser_of(std::uint16_t kind) {
  if (!posers_[kind]) {
    posers_[kind].emplace(characters_[kind], tick_rate_);
  }
  joints_.resize(characters_[kind]->skeleton.parents.size());
  return *posers_[kind];
}

std::uint64_t FramePoser::hash(const FrameEvent& frame) {
  Poser& poser = poser_of(frame.subject.kind);
  poser.pose_between(frame.from, frame.to, frame.fraction, joints_, Space::kLocal);
  return hash_pose(joints_);
}

std::uint64_t FramePoser::hash(const PoseEvent& pose) {
  return hash_pose(this->pose(pose.subject.kind, pose.state));
}

std::uint64_t FramePoser::hash(const RewindEvent& rewind) {
  Poser& poser = poser_of(rewind.other.kind);
  poser.pose_between(rewind.from, rewind.to, rewind.fraction, joints_);
  return hash_pose(joints_);
}

std::span<const Transform> FramePoser::pose(std::uint16_t kind, const State& state) {
  Poser& poser = poser_of(kind);
  poser.pose(state, 0, joints_);
  return joints_;
}

std::span<const Transform> FramePoser::raw_pose(const FrameEvent& frame) {
  Poser& poser = poser_of(frame.subject.kind);
  poser.pose_between(frame.from, frame.to, frame.fraction, joints_);
  return joints_;
}

std::span<const Transform> FramePoser::displayed_pose(const FrameEvent& frame) {
  const Character& character = *characters_[frame.subject.kind];
  const BothLegs raw = leg_points(character.rig, raw_pose(frame));
  if (character.rig.legs.empty()) {
    return joints_;
  }

  const BothLegs& shown = frame.after_ik;
  const Vec3 shift = mix(shown[0].hip - raw[0].hip, shown[1].hip - raw[1].hip, 0.5F);
  move_branch(character.skeleton.parents, character.rig.pelvis, {{}, shift}, joints_);
  for (std::size_t side = 0; side < kLegCount; ++side) {
    fit_leg(character, side, shown[side], joints_);
  }
  return joints_;
}

}  // namespace surefoot
