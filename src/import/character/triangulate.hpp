#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace surefoot::character_file {

// Up to here, every test below is exact in 64 bits.
inline constexpr std::int64_t kMaxGridCoordinate = 8192;

struct GridPoint {
  std::int64_t x = 0;
  std::int64_t y = 0;
};

// Both index the points, and run anticlockwise.
struct Triangulation {
  std::vector<std::array<std::uint8_t, 3>> triangles;
  std::vector<std::array<std::uint8_t, 2>> hull;
};

// The Delaunay triangulation of at most 256 distinct points, whatever their order. It is empty if
// they lie on one line, or nearly.
//
// Where four share a circle, the diagonal runs to the one nearest the origin, so that mirrored
// points get mirrored triangles. A point that all but touches the hull becomes part of it.
Triangulation triangulate(std::span<const GridPoint> points);

}  // namespace surefoot::character_file
