#include "math/two_bone.hpp"

namespace surefoot {
namespace {

// Real bones are not quite square to their hinge, so each has a part along it that no bend changes.
struct Bones {
  Vec3 axis;
  Vec3 upper;
  Vec3 lower;
  float upper_across = 0;
  float lower_across = 0;
  float along = 0;
};

Bones bones_of(const TwoBones& limb, Vec3 hinge) {
  const Vec3 axis = limb.upper.rotation * hinge;
  const Vec3 upper = limb.middle.translation - limb.upper.translation;
  const Vec3 lower = limb.end.translation - limb.middle.translation;
  return {axis,
          upper,
          lower,
          length(along_plane(upper, axis)),
          length(along_plane(lower, axis)),
          dot(upper + lower, axis)};
}

}  // namespace

float bend_of(const TwoBones& limb, Vec3 hinge) {
  const Bones bones = bones_of(limb, hinge);
  return angle_about(bones.axis, bones.upper, bones.lower);
}

float full_reach(const TwoBones& limb, Vec3 hinge) {
  const Bones bones = bones_of(limb, hinge);
  const float across = bones.upper_across + bones.lower_across;
  return std::sqrt(across * across + bones.along * bones.along);
}

TwoBones reach_for(const TwoBones& limb, Vec3 hinge, Vec3 target) {
  const Bones bones = bones_of(limb, hinge);
  const float a = bones.upper_across;
  const float b = bones.lower_across;
  if (a * b < 1e-8F) {
    return limb;
  }

  const Vec3 wanted = target - limb.upper.translation;
  const float across_squared = dot(wanted, wanted) - bones.along * bones.along;
  const float bend = arc_cosine((across_squared - a * a - b * b) / (2 * a * b));
  const Quat flex =
      rotation_about(bones.axis, bend - angle_about(bones.axis, bones.upper, bones.lower));
  const Vec3 lower = flex * bones.lower;
  const Quat swing = rotation_between(bones.upper + lower, wanted);

  TwoBones solved = limb;
  solved.upper.rotation = swing * limb.upper.rotation;
  solved.middle.rotation = swing * flex * limb.middle.rotation;
  solved.middle.translation = limb.upper.translation + swing * bones.upper;
  solved.end.translation = solved.middle.translation + swing * lower;
  return solved;
}

}  // namespace surefoot
