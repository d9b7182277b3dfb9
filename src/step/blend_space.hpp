#pragma once

#include <array>
#include <cstddef>

#include "asset/graph.hpp"

namespace surefoot {

// The points of a blend that surround a value, with weights that sum to 1.
struct PointWeights {
  std::array<std::size_t, 3> points{};
  std::array<float, 3> weights{};
};

// Beyond either end, that end's point has all the weight.
PointWeights weigh_line(const Motion& line, float x);

struct PlanePoint {
  float x = 0;
  float y = 0;
};

// A value outside the hull is pulled in towards the origin if the hull holds it, which keeps the
// direction that the stick asked for. Otherwise it moves to the nearest edge.
PlanePoint within_hull(const Motion& plane, PlanePoint p);

// Of the value within the hull.
PointWeights weigh_plane(const Motion& plane, float x, float y);

}  // namespace surefoot
