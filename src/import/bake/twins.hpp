// Which joint is which one's mirror image.
#pragma once

#include <span>
#include <vector>

#include "asset/skeleton.hpp"

namespace surefoot::baking {

// For each joint its twin, whose parent is its parent's twin. One in the middle is its own, and one
// that only one limb has gets kNoJoint. Twins are known by their names, or else by lying within
// `tolerance` of each other's reflection across x = 0 in the model-space pose `rest`.
std::vector<JointIndex> find_twins(const Skeleton& skeleton, std::span<const Transform> rest,
                                   float tolerance);

inline Vec3 reflected(Vec3 v) {
  return {-v.x, v.y, v.z};
}

inline Quat reflected(Quat q) {
  return {q.x, -q.y, -q.z, q.w};
}

}  // namespace surefoot::baking
