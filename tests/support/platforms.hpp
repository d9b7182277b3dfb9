#pragma once

#include "support/actor.hpp"
#include "surefoot/level.hpp"

namespace surefoot::test {

inline std::vector<Triangle> block(Vec3 low, Vec3 high) {
  Shapes shapes;
  shapes.box(low, high);
  return shapes.triangles;
}

// A square floor, 20 m a side, whose top is at its origin.
inline std::vector<Triangle> deck() {
  return block({-10, -0.2F, -10}, {10, 0, 10});
}

// A steady pace, there and back.
inline std::vector<Waypoint> shuttling(Vec3 from, Vec3 to, float speed) {
  const float seconds = distance(from, to) / speed;
  return {{{Position{} + from}, 0, seconds}, {{Position{} + to}, 0, seconds}};
}

// One deck at the origin, which the host may move by 100 m.
inline const LevelGeometry& hosted_deck() {
  static const LevelGeometry level{.platforms = {{deck(), {{}}, 0, 100}}};
  return level;
}

}  // namespace surefoot::test
