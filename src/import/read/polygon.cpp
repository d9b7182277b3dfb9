#include "import/read/polygon.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace surefoot {
namespace {

// A corner, seen along the axis nearest to the face's normal.
struct Corner {
  std::int64_t u = 0;
  std::int64_t v = 0;
  Position position;
};

// Twice the signed area. It is exact: positions take 30 bits.
std::int64_t turn(const Corner& a, const Corner& b, const Corner& c) {
  return (b.u - a.u) * (c.v - a.v) - (b.v - a.v) * (c.u - a.u);
}

Corner seen_along(std::size_t axis, Position position) {
  const std::array<std::int64_t, 3> axes{position.x, position.y, position.z};
  return {axes[(axis + 1) % 3], axes[(axis + 2) % 3], position};
}

// The corners in the view that shows the most area, running anticlockwise.
std::vector<Corner> flatten(std::span<const Position> corners) {
  std::array<double, 3> areas{};
  for (std::size_t axis = 0; axis < areas.size(); ++axis) {
    for (std::size_t corner = 2; corner < corners.size(); ++corner) {
      areas[axis] += static_cast<double>(turn(seen_along(axis, corners[0]),
                                              seen_along(axis, corners[corner - 1]),
                                              seen_along(axis, corners[corner])));
    }
  }
  const auto* largest = std::max_element(
      areas.begin(), areas.end(), [](double a, double b) { return std::abs(a) < std::abs(b); });

  std::vector<Corner> flat;
  for (const Position position : corners) {
    flat.push_back(seen_along(static_cast<std::size_t>(largest - areas.begin()), position));
    flat.back().v *= *largest < 0 ? -1 : 1;
  }
  return flat;
}

// Whether cutting `b` off leaves the rest of the outline whole.
bool is_ear(const Corner& a, const Corner& b, const Corner& c, std::span<const Corner> outline) {
  const auto blocks = [&](const Corner& other) {
    // An outline that reaches in to go round a hole visits two corners twice.
    const bool shared = other.position == a.position || other.position == b.position ||
                        other.position == c.position;
    return !shared && turn(a, b, other) >= 0 && turn(b, c, other) >= 0 && turn(c, a, other) >= 0;
  };
  return turn(a, b, c) > 0 && std::none_of(outline.begin(), outline.end(), blocks);
}

}  // namespace

void append_triangles(std::span<const Position> corners, std::vector<Triangle>& triangles) {
  if (corners.size() == 3) {
    triangles.push_back({corners[0], corners[1], corners[2]});
    return;
  }

  // Starting at the second corner splits a convex quad from its first, as modelling tools do.
  std::vector<Corner> outline = flatten(corners);
  std::size_t at = 1;
  for (std::size_t misses = 0; outline.size() > 3 && misses < outline.size();) {
    const Corner& before = outline[(at + outline.size() - 1) % outline.size()];
    const Corner& after = outline[(at + 1) % outline.size()];
    if (is_ear(before, outline[at], after, outline)) {
      triangles.push_back({before.position, outline[at].position, after.position});
      outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(at));
      misses = 0;
    } else {
      ++at;
      ++misses;
    }
    at %= outline.size();
  }

  // One triangle is left, unless the outline crosses itself or has no area.
  for (std::size_t corner = 2; corner < outline.size(); ++corner) {
    triangles.push_back(
        {outline[0].position, outline[corner - 1].position, outline[corner].position});
  }
}

}  // namespace surefoot
