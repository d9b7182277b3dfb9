#include "lab/faults/faulty_view.hpp"

#include <algorithm>

#include "math/quantise.hpp"
#include "math/rotation.hpp"

namespace surefoot {
namespace {

constexpr float kLeastRootMetres = 0.1F;
constexpr float kLeastFootMetres = 0.01F;
// The largest size is about this many times the least.
constexpr float kSizeRange = 10;

// A lock is dragged along only by a root that moves at least this many metres a frame.
constexpr float kLeastDrag = 0.01F;

// A leg whose lock held on the last frame, and whose clips still have that point down.
bool has_planted_foot(const Displayed& displayed, const FootHolds& last) {
  for (std::size_t side = 0; side < last.size(); ++side) {
    const std::size_t point = 2 * side + (last[side].grip == Grip::kBall ? 1 : 0);
    if (last[side].grip != Grip::kNone && (displayed.contacts >> point & 1U) != 0) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool FaultyView::concerns(Bug bug, const Displayed& displayed) const {
  return fault_.kind.bug == bug && displayed.id.slot == fault_.slot;
}

bool FaultyView::is_armed(Bug bug, const Displayed& displayed) const {
  return concerns(bug, displayed) && trigger_.is_armed(displayed.time.tick);
}

float FaultyView::root_metres() const {
  return kLeastRootMetres * (1 + kSizeRange * static_cast<float>(fault_.size - 1) / kMaxFaultSize);
}

float FaultyView::foot_metres() const {
  return root_metres() * (kLeastFootMetres / kLeastRootMetres);
}

void FaultyView::after_smoothing(const Displayed& displayed, RootSmoothing& smoothing) {
  const float hidden = length(smoothing.shift().value);
  if (is_armed(Bug::kInterpSnap, displayed) && hidden >= kLeastRootMetres) {
    trigger_.fire();
    smoothing = {};
  } else if (is_armed(Bug::kInterpKick, displayed) && hidden < kLeastFootMetres) {
    trigger_.fire();
    smoothing.absorb(kLeft * root_metres(), 0);
  }
}

void FaultyView::after_root(Displayed& displayed) {
  if (is_armed(Bug::kInterpJump, displayed)) {
    trigger_.fire();
    displayed.position = displayed.position + kLeft * root_metres();
  }
  if (!concerns(Bug::kInterpFreeze, displayed)) {
    return;
  }

  // The root stays where it was until it is far enough behind, and then catches up at once.
  const Position right = displayed.position;
  if (last_root_ && (frozen_ || trigger_.is_armed(displayed.time.tick))) {
    trigger_.fire();
    frozen_ = length(right - *last_root_) < root_metres();
    displayed.position = *last_root_;
  }
  last_root_ = frozen_ ? *last_root_ : right;
}

void FaultyView::after_pose(const Displayed& displayed, std::span<Transform> joints) {
  const Rig& rig = characters_[displayed.kind]->rig;
  Transform& joint = joints[rig.legs.empty() ? 0 : rig.legs[0].knee];

  if (is_armed(Bug::kPoseBit, displayed)) {
    trigger_.fire();
    joint.rotation.w = with_bit_flipped(joint.rotation.w);
  } else if (is_armed(Bug::kPoseJoint, displayed)) {
    trigger_.fire();
    const float angle = static_cast<float>(fault_.size) * kDegree / kSizeRange;
    joint.rotation = rotation_about(kLeft, angle) * joint.rotation;
  } else if (concerns(Bug::kPoseStale, displayed)) {
    std::vector<Transform> fresh(joints.begin(), joints.end());
    if (!last_pose_.empty() && trigger_.is_armed(displayed.time.tick)) {
      trigger_.fire();
      std::copy(last_pose_.begin(), last_pose_.end(), joints.begin());
    }
    last_pose_ = std::move(fresh);
  }
}

// The locks are told of a root that is not where it is shown, so they let the feet go with it.
void FaultyView::before_ik(const Displayed& displayed, const FootHolds& last, Carriage& carriage) {
  if (!concerns(Bug::kIkLock, displayed) && !concerns(Bug::kIkDrag, displayed)) {
    return;
  }

  const Vec3 moved = horizontal(displayed.position - last_root_.value_or(displayed.position));
  last_root_ = displayed.position;
  if (trigger_.is_armed(displayed.time.tick) && has_planted_foot(displayed, last)) {
    if (fault_.kind.bug == Bug::kIkLock) {
      // To and fro, so that the locks stay near the ground that they are on.
      trigger_.fire();
      lock_error_ = lock_error_.x == 0 ? kLeft * foot_metres() : Vec3{};
    } else if (length(moved) >= kLeastDrag) {
      trigger_.fire();
      lock_error_ -= clamp_length(moved, foot_metres());
    }
  }
  carriage.position = carriage.position + lock_error_;
}

// Something after the IK shifts a foot sideways for the rest of its plant.
void FaultyView::after_ik(const Displayed& displayed, const FootHolds& holds,
                          std::span<Transform> joints) {
  if (!concerns(Bug::kIkOffset, displayed)) {
    return;
  }

  if (shifted_leg_ && holds[*shifted_leg_].grip == Grip::kNone) {
    shifted_leg_.reset();
  }
  for (std::size_t side = 0; side < holds.size() && !shifted_leg_; ++side) {
    if (holds[side].grip != Grip::kNone && trigger_.is_armed(displayed.time.tick)) {
      trigger_.fire();
      shifted_leg_ = side;
    }
  }
  if (!shifted_leg_) {
    return;
  }

  const Leg& leg = characters_[displayed.kind]->rig.legs[*shifted_leg_];
  for (const JointIndex joint : {leg.ankle, leg.toe}) {
    if (joint != kNoJoint) {
      joints[joint].translation += kLeft * foot_metres();
    }
  }
}

}  // namespace surefoot
