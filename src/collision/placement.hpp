// Between the world's space and a platform's own.
#pragma once

#include "math/quantise.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

inline Vec3 in_space_of(const Placement& platform, Position point) {
  return turned(point - platform.position, -platform.yaw);
}

inline Position in_world(const Placement& platform, Vec3 point) {
  return platform.position + turned(point, platform.yaw);
}

// Where a platform that goes from one placement to another takes `point`.
inline Position carried(Position point, const Placement& from, const Placement& to) {
  return from.yaw == to.yaw ? point + (to.position - from.position)
                            : in_world(to, in_space_of(from, point));
}

}  // namespace surefoot
