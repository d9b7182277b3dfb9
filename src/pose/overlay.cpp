#include "pose/overlay.hpp"

#include "math/rotation.hpp"

namespace surefoot {
namespace {

// The short way round, as the kernels blend.
Quat faded(Quat from, Quat to, float weight) {
  const float kept = 1 - weight;
  const float taken = dot(from, to) < 0 ? -weight : weight;
  return normalised(Quat{from.x * kept + to.x * taken, from.y * kept + to.y * taken,
                         from.z * kept + to.z * taken, from.w * kept + to.w * taken});
}

// The masked joints, and in model space their ancestors too.
std::vector<JointIndex> joints_to_visit(const Layer& layer, std::span<const JointIndex> parents) {
  std::vector<bool> needed(parents.size());
  std::vector<JointIndex> joints;
  for (std::size_t joint = parents.size(); joint-- > 0;) {
    if (needed[joint] || layer.mask[joint] > 0) {
      joints.push_back(static_cast<JointIndex>(joint));
      if (layer.model_space && parents[joint] != kNoJoint) {
        needed[parents[joint]] = true;
      }
    }
  }
  return {joints.rbegin(), joints.rend()};
}

}  // namespace

Overlay::Overlay(const Character& character, const Layer& layer)
    : layer_(&layer),
      parents_(character.skeleton.parents),
      joints_(joints_to_visit(layer, parents_)),
      orientations_(layer.model_space ? parents_.size() : 0) {
  if (!layer.reference) {
    return;
  }

  for (std::size_t joint = 0; joint < parents_.size(); ++joint) {
    Transform key = key_of(character.clips[*layer.reference], 0, static_cast<JointIndex>(joint));
    if (layer.model_space && parents_[joint] != kNoJoint) {
      key.rotation = reference_[parents_[joint]].rotation * key.rotation;
    }
    reference_.push_back(key);
  }
}

Quat Overlay::combined(JointIndex joint, Quat beneath, Quat layer, float weight) const {
  return reference_.empty()
             ? faded(beneath, layer, weight)
             : faded({}, layer * inverse(reference_[joint].rotation), weight) * beneath;
}

Quat Overlay::combined_in_model_space(JointIndex joint, Quat beneath, Quat layer, float weight) {
  const Orientations parent =
      parents_[joint] != kNoJoint ? orientations_[parents_[joint]] : Orientations{};
  Orientations& own = orientations_[joint];
  own.beneath = parent.beneath * beneath;
  own.layer = parent.layer * layer;

  if (layer_->mask[joint] == 0) {
    own.result = parent.result * beneath;
    return beneath;
  }
  own.result = combined(joint, own.beneath, own.layer, weight);
  return inverse(parent.result) * own.result;
}

void Overlay::apply(std::span<const Transform> pose, float weight, std::span<Transform> joints) {
  for (const JointIndex joint : joints_) {
    const float share = weight * layer_->mask[joint];
    Transform& own = joints[joint];
    own.rotation = layer_->model_space
                       ? combined_in_model_space(joint, own.rotation, pose[joint].rotation, share)
                       : combined(joint, own.rotation, pose[joint].rotation, share);

    if (share > 0) {
      const Vec3 from = reference_.empty() ? own.translation : reference_[joint].translation;
      own.translation += (pose[joint].translation - from) * share;
    }
  }
}

}  // namespace surefoot
