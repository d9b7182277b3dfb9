#pragma once

#include <array>
#include <cmath>

#include "import/result.hpp"
#include "surefoot/types.hpp"

namespace surefoot {

// In metres. A float is coarser than a Position from 4 km out.
using LevelPoint = std::array<double, 3>;

// The error lacks its place.
inline Result<Position> level_position(const LevelPoint& point) {
  for (const double metres : point) {
    if (std::isnan(metres) || std::abs(metres) > kWorldLimitMetres) {
      return fail(
          "a vertex at ({:g}, {:g}, {:g}) is past the limit of {} m from the origin; export the "
          "level in metres, nearer the origin",
          point[0], point[1], point[2], kWorldLimitMetres);
    }
  }
  return position_from_metres(point[0], point[1], point[2]);
}

}  // namespace surefoot
