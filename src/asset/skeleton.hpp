#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "surefoot/types.hpp"

namespace surefoot {

inline constexpr std::size_t kMaxJoints = 1024;

// In metres, with no scale. Model space has its origin at the capsule's bottom and faces +Z.
struct Skeleton {
  std::vector<std::string> names;
  std::vector<JointIndex> parents;  // each before its children
};

// Each joint is a descendant of the one before it.
struct Leg {
  JointIndex hip = kNoJoint;
  JointIndex knee = kNoJoint;
  JointIndex ankle = kNoJoint;
  JointIndex toe = kNoJoint;  // a rig may have none

  Vec3 hinge;  // the knee's axis in the hip joint's space; a positive turn bends it

  // In the ankle's space: two points on the sole, and the way up when the foot is flat.
  Vec3 heel;
  Vec3 ball;
  Vec3 sole_normal;
};

// A foot's points of contact are numbered 2 * leg for the heel and 2 * leg + 1 for the ball.
inline constexpr std::size_t kLegCount = 2;
inline constexpr std::size_t kContactPoints = 2 * kLegCount;

// The range in which a knee or an elbow bends in the character's clips.
struct HingeLimit {
  JointIndex joint = kNoJoint;
  Vec3 axis;      // unit, in the parent's space; a positive turn bends the limb
  Vec3 straight;  // the upper bone's direction, in the parent's space
  Vec3 bone;      // the lower bone's direction, in the joint's space
  // Of angle_about(axis, straight, rotation * bone).
  float least = 0;
  float most = 0;
};

struct Rig {
  JointIndex pelvis = kNoJoint;  // an ancestor of both hips
  std::vector<Leg> legs;         // left then right, or none
  std::vector<HingeLimit> hinges;
};

}  // namespace surefoot
