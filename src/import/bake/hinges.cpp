#include "import/bake/hinges.hpp"

namespace surefoot::baking {
namespace {

// A limb that bends less than this on average shows no axis.
constexpr float kLeastMeanBend = 1 * kDegree;

constexpr float kShortestBoneMetres = 1e-3F;

// The mean normal of the plane that a limb bends in, in the space of its upper joint. Deep bends
// count for most, so the wobble of a straight limb counts for little.
std::optional<Vec3> bending_axis(const Figure& figure, std::span<const Draft> drafts,
                                 JointIndex upper, JointIndex middle, JointIndex end) {
  Vec3 sum;
  float count = 0;
  for (const Draft& draft : drafts) {
    for (const JointTransforms& pose : draft.poses) {
      const Transform to_upper = inverse(model_of(figure, pose, upper));
      const Vec3 bend = to_upper * model_of(figure, pose, middle).translation;
      const Vec3 tip = to_upper * model_of(figure, pose, end).translation;
      sum += cross(normalised(bend), normalised(tip - bend));
      count += 1;
    }
  }
  return length(sum) > kLeastMeanBend * count ? std::optional(normalised(sum)) : std::nullopt;
}

// The child at the end of the longest bone, which passes over twist joints halfway along it.
JointIndex farthest_child(const Figure& figure, JointIndex joint) {
  JointIndex farthest = kNoJoint;
  float longest = kShortestBoneMetres;
  for (std::size_t child = 0; child < figure.reference.size(); ++child) {
    const float bone = length(figure.reference[child].translation);
    if (figure.skeleton.parents[child] == joint && bone > longest) {
      farthest = static_cast<JointIndex>(child);
      longest = bone;
    }
  }
  return farthest;
}

// `axis` is in the space of `upper`, which twist joints may separate from `middle`.
HingeLimit limit_of(const Figure& figure, std::span<const Clip> clips, JointIndex upper,
                    JointIndex middle, JointIndex end, Vec3 axis) {
  const auto at = [&](JointIndex joint) { return model_of(figure, figure.reference, joint); };
  const Quat to_parent = inverse(at(figure.skeleton.parents[middle]).rotation);

  HingeLimit limit;
  limit.joint = middle;
  limit.axis = normalised(to_parent * (at(upper).rotation * axis));
  limit.straight = normalised(to_parent * (at(middle).translation - at(upper).translation));
  limit.bone = normalised(inverse(at(middle)) * at(end).translation);

  limit.least = kPi;
  limit.most = -kPi;
  for (const Clip& clip : clips) {
    for (std::size_t key = 0; key < clip.key_count(); ++key) {
      const Vec3 bone = key_of(clip, key, middle).rotation * limit.bone;
      const float bend = angle_about(limit.axis, limit.straight, bone);
      limit.least = std::min(limit.least, bend);
      limit.most = std::max(limit.most, bend);
    }
  }
  return limit;
}

}  // namespace

Vec3 measure_knee_axis(const Figure& figure, const Leg& leg, std::span<const Draft> drafts) {
  if (const std::optional<Vec3> axis = bending_axis(figure, drafts, leg.hip, leg.knee, leg.ankle)) {
    return *axis;
  }

  // A knee that no clip bends would bend about the line through the hips.
  const auto at = [&](JointIndex joint) { return model_of(figure, drafts[0].poses[0], joint); };
  const Vec3 left = at(figure.rig.legs[0].hip).translation - at(figure.rig.legs[1].hip).translation;
  const Vec3 thigh = normalised(at(leg.knee).translation - at(leg.hip).translation);
  return inverse(at(leg.hip).rotation) * normalised(along_plane(left, thigh), kLeft);
}

std::vector<HingeLimit> measure_hinge_limits(const Figure& figure, std::span<const Draft> drafts,
                                             std::span<const Clip> clips) {
  std::vector<HingeLimit> limits;
  for (const Leg& leg : figure.rig.legs) {
    limits.push_back(limit_of(figure, clips, leg.hip, leg.knee, leg.ankle, leg.hinge));
  }

  for (const JointIndex elbow : figure.elbows) {
    const JointIndex shoulder = figure.skeleton.parents[elbow];
    const JointIndex wrist = farthest_child(figure, elbow);
    if (shoulder == kNoJoint || wrist == kNoJoint) {
      continue;
    }
    if (const std::optional<Vec3> axis = bending_axis(figure, drafts, shoulder, elbow, wrist)) {
      limits.push_back(limit_of(figure, clips, shoulder, elbow, wrist, *axis));
    }
  }
  return limits;
}

}  // namespace surefoot::baking
