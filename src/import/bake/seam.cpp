#include "import/bake/seam.hpp"

namespace surefoot::baking {
namespace {

// A gap in velocity is eased over this long on each side of the seam. Any longer, and the detour
// that it makes would show.
constexpr float kEaseSeconds = 0.15F;

// From one transform of a joint to another, in its parent's space.
struct Change {
  Vec3 turn;
  Vec3 shift;
};

Change change_between(const Transform& from, const Transform& to) {
  return {rotation_vector(to.rotation * inverse(from.rotation)), to.translation - from.translation};
}

Change weighed(const Change& a, float a_weight, const Change& b, float b_weight) {
  return {a.turn * a_weight + b.turn * b_weight, a.shift * a_weight + b.shift * b_weight};
}

void apply(Transform& joint, const Change& change, float share) {
  joint.rotation = normalised(rotation_from_vector(change.turn * share) * joint.rotation);
  joint.translation += change.shift * share;
}

// At a steady rate over the whole loop, which adds no acceleration.
void close_pose(Draft& draft, std::size_t joint) {
  const Change gap = change_between(draft.poses.back()[joint], draft.poses.front()[joint]);
  for (Key key = 0; key <= draft.spans(); ++key) {
    const float fraction = static_cast<float>(key) / static_cast<float>(draft.spans());
    apply(draft.poses[key][joint], gap, fraction - 0.5F);
  }
}

// The change a key, at the key `end`, from the parabola through it and the two next to it.
Change rate_at(const Draft& draft, std::size_t joint, Key end, Key inward) {
  const auto step = [&](Key keys) {
    return change_between(draft.poses[end][joint], draft.poses[end + inward * keys][joint]);
  };
  const auto sign = static_cast<float>(inward);
  return weighed(step(1), 2 * sign, step(2), -0.5F * sign);
}

void close_velocity(Draft& draft, std::size_t joint) {
  const Key reach =
      std::min<Key>(round_to_int(kEaseSeconds / draft.key_seconds()), draft.spans() / 2);
  if (reach < 2) {
    return;
  }

  // Each end gives up half of the gap.
  const Change half_gap =
      weighed(rate_at(draft, joint, draft.spans(), -1), 0.5F, rate_at(draft, joint, 0, 1), -0.5F);
  for (Key key = 1; key < reach; ++key) {
    const float left = 1 - static_cast<float>(key) / static_cast<float>(reach);
    const float share = static_cast<float>(key) * left * left * left;
    apply(draft.poses[key][joint], half_gap, share);
    apply(draft.poses[draft.spans() - key][joint], half_gap, share);
  }
}

float widest_gap(const Figure& figure, const Draft& draft) {
  JointTransforms first = draft.poses.front();
  JointTransforms last = draft.poses.back();
  to_model_space(figure.skeleton.parents, first);
  to_model_space(figure.skeleton.parents, last);

  float widest = 0;
  for (std::size_t joint = 0; joint < first.size(); ++joint) {
    widest = std::max(widest, distance(first[joint].translation, last[joint].translation));
  }
  return widest;
}

}  // namespace

float close_seam(const Figure& figure, Draft& draft) {
  const float gap = widest_gap(figure, draft);
  for (std::size_t joint = 0; joint < figure.reference.size(); ++joint) {
    close_pose(draft, joint);
    close_velocity(draft, joint);
  }
  draft.poses.back() = draft.poses.front();
  return gap;
}

}  // namespace surefoot::baking
