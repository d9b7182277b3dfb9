#include "import/character/triangulate.hpp"

#include <algorithm>
#include <tuple>

namespace surefoot::character_file {
namespace {

using Corners = std::array<std::uint8_t, 3>;
using Edge = std::array<std::uint8_t, 2>;

// A triangle this many times longer than it is high is a line that rounding has opened.
constexpr std::int64_t kSliverRatio = 200;

GridPoint operator-(GridPoint a, GridPoint b) {
  return {a.x - b.x, a.y - b.y};
}

std::int64_t squared(GridPoint v) {
  return v.x * v.x + v.y * v.y;
}

// Positive if the corners run anticlockwise.
std::int64_t twice_area(GridPoint a, GridPoint b, GridPoint c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool nearer_origin(GridPoint a, GridPoint b) {
  return std::make_tuple(squared(a), a.y, a.x) < std::make_tuple(squared(b), b.y, b.x);
}

bool in_circle(GridPoint a, GridPoint b, GridPoint c, GridPoint point) {
  // The point's barycentric weights, unscaled.
  const std::int64_t for_a = twice_area(point, b, c);
  const std::int64_t for_b = twice_area(a, point, c);
  const std::int64_t for_c = twice_area(a, b, point);
  const std::int64_t power =
      squared(a - point) * for_a + squared(b - point) * for_b + squared(c - point) * for_c;
  if (power != 0) {
    return power > 0;
  }

  // A tie is settled as if the one nearest the origin were a hair inside the others' circle.
  const GridPoint nearest = std::min({a, b, c, point}, nearer_origin);
  const auto is_nearest = [&](GridPoint other) { return squared(other - nearest) == 0; };
  return is_nearest(point) || (is_nearest(a) && for_a < 0) || (is_nearest(b) && for_b < 0) ||
         (is_nearest(c) && for_c < 0);
}

bool is_delaunay(std::span<const GridPoint> points, std::size_t a, std::size_t b, std::size_t c) {
  if (twice_area(points[a], points[b], points[c]) <= 0) {
    return false;
  }

  for (std::size_t other = 0; other < points.size(); ++other) {
    if (other != a && other != b && other != c &&
        in_circle(points[a], points[b], points[c], points[other])) {
      return false;
    }
  }
  return true;
}

// A blend has so few points that every triangle can be tried, which leaves no special cases.
std::vector<Corners> delaunay_triangles(std::span<const GridPoint> points) {
  std::vector<Corners> triangles;
  for (std::size_t a = 0; a < points.size(); ++a) {
    for (std::size_t b = a + 1; b < points.size(); ++b) {
      for (std::size_t c = a + 1; c < points.size(); ++c) {
        if (is_delaunay(points, a, b, c)) {
          triangles.push_back({static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(b),
                               static_cast<std::uint8_t>(c)});
        }
      }
    }
  }
  return triangles;
}

std::vector<Edge> outline_of(const std::vector<Corners>& triangles) {
  std::vector<Edge> edges;
  for (const auto& [a, b, c] : triangles) {
    edges.insert(edges.end(), {{a, b}, {b, c}, {c, a}});
  }
  std::sort(edges.begin(), edges.end());

  std::vector<Edge> outline;
  for (const Edge& edge : edges) {
    if (!std::binary_search(edges.begin(), edges.end(), Edge{edge[1], edge[0]})) {
      outline.push_back(edge);
    }
  }
  return outline;
}

bool is_sliver(std::span<const GridPoint> points, const Corners& corners) {
  const GridPoint a = points[corners[0]];
  const GridPoint b = points[corners[1]];
  const GridPoint c = points[corners[2]];
  return twice_area(a, b, c) * kSliverRatio <
         std::max({squared(b - a), squared(c - b), squared(a - c)});
}

// A sliver along the hull would blend its two far corners and skip the clip between them.
bool hides_a_point(std::span<const GridPoint> points, const Corners& corners,
                   const std::vector<Edge>& hull) {
  for (std::size_t side = 0; side < 3; ++side) {
    const Edge edge{corners[side], corners[(side + 1) % 3]};
    const std::uint8_t apex = corners[(side + 2) % 3];
    const std::int64_t base = squared(points[edge[1]] - points[edge[0]]);

    const bool on_hull = std::binary_search(hull.begin(), hull.end(), edge);
    const bool apex_inside =
        std::none_of(hull.begin(), hull.end(), [&](const Edge& other) { return other[0] == apex; });
    const bool apex_between = squared(points[apex] - points[edge[0]]) < base &&
                              squared(points[apex] - points[edge[1]]) < base;
    if (on_hull && apex_inside && apex_between) {
      return is_sliver(points, corners);
    }
  }
  return false;
}

}  // namespace

Triangulation triangulate(std::span<const GridPoint> points) {
  std::vector<Corners> triangles = delaunay_triangles(points);
  if (std::all_of(triangles.begin(), triangles.end(),
                  [&](const Corners& corners) { return is_sliver(points, corners); })) {
    return {};
  }

  while (true) {
    const std::vector<Edge> hull = outline_of(triangles);
    const auto sliver = std::find_if(triangles.begin(), triangles.end(), [&](const Corners& each) {
      return hides_a_point(points, each, hull);
    });
    if (sliver == triangles.end()) {
      return {triangles, hull};
    }
    triangles.erase(sliver);
  }
}

}  // namespace surefoot::character_file
