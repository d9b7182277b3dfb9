// Measures a body against a level's triangles in doubles, with none of the mover's or the world's
// tests of a triangle, so that a mistake in those cannot hide itself.
#pragma once

#include <array>
#include <vector>

#include "collision/box_tree.hpp"
#include "surefoot/world.hpp"

namespace surefoot::soak {

using Point = std::array<double, 3>;  // metres

Point point_of(Position position, double rise = 0);
// As seen from a platform.
Point seen_from(const Placement& platform, Point point);

class Gauge {
 public:
  explicit Gauge(std::span<const Triangle> triangles);

  // Whether the straight line between them goes through a triangle.
  bool is_crossed(Point from, Point to) const;
  // Whether a triangle is within `radius` of the line that rises `length` from `base`.
  bool is_within(Point base, double length, double radius) const;

 private:
  std::vector<std::array<Point, 3>> triangles_;
  BoxTree tree_;
};

}  // namespace surefoot::soak
