#include "step/blend_space.hpp"

#include <limits>

#include "math/scalar.hpp"

namespace surefoot {
namespace {

// Twice the area of a triangle; positive if `p` is to the left of the line from `a` to `b`.
float side(const BlendPoint& a, const BlendPoint& b, PlanePoint p) {
  return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

PlanePoint nearest_on_hull(const Motion& plane, PlanePoint p) {
  PlanePoint nearest;
  float least = std::numeric_limits<float>::max();
  for (const auto& edge : plane.hull) {
    const BlendPoint& a = plane.points[edge[0]];
    const BlendPoint& b = plane.points[edge[1]];
    const PlanePoint along{b.x - a.x, b.y - a.y};
    const float share = saturate(((p.x - a.x) * along.x + (p.y - a.y) * along.y) /
                                 (along.x * along.x + along.y * along.y));
    const PlanePoint on{mix(a.x, b.x, share), mix(a.y, b.y, share)};
    const float gap = (on.x - p.x) * (on.x - p.x) + (on.y - p.y) * (on.y - p.y);
    if (gap < least) {
      least = gap;
      nearest = on;
    }
  }
  return nearest;
}

}  // namespace

PlanePoint within_hull(const Motion& plane, PlanePoint p) {
  bool outside = false;
  bool holds_origin = true;
  float scale = 1;
  for (const auto& edge : plane.hull) {
    const float origin = side(plane.points[edge[0]], plane.points[edge[1]], {});
    const float value = side(plane.points[edge[0]], plane.points[edge[1]], p);
    holds_origin = holds_origin && origin > 0;
    outside = outside || value < 0;
    if (value < 0 && origin > 0) {
      scale = std::min(scale, origin / (origin - value));
    }
  }

  if (!outside) {
    return p;
  }
  return holds_origin ? PlanePoint{p.x * scale, p.y * scale} : nearest_on_hull(plane, p);
}

PointWeights weigh_line(const Motion& line, float x) {
  const std::vector<BlendPoint>& points = line.points;
  if (points.size() == 1) {
    return {{0, 0, 0}, {1, 0, 0}};
  }

  std::size_t upper = 1;
  while (upper + 1 < points.size() && points[upper].x < x) {
    ++upper;
  }
  const float share = saturate((x - points[upper - 1].x) / (points[upper].x - points[upper - 1].x));
  return {{upper - 1, upper, 0}, {1 - share, share, 0}};
}

PointWeights weigh_plane(const Motion& plane, float x, float y) {
  const PlanePoint p = within_hull(plane, {x, y});

  // Rounding can leave a point on an edge outside of every triangle, so take the nearest miss.
  PointWeights best;
  float best_margin = std::numeric_limits<float>::lowest();
  for (const auto& triangle : plane.triangles) {
    const BlendPoint& a = plane.points[triangle[0]];
    const BlendPoint& b = plane.points[triangle[1]];
    const BlendPoint& c = plane.points[triangle[2]];
    const std::array areas{side(b, c, p), side(c, a, p), side(a, b, p)};
    const float margin = std::min({areas[0], areas[1], areas[2]});
    if (margin > best_margin) {
      best_margin = margin;
      best = {{triangle[0], triangle[1], triangle[2]}, areas};
    }
    if (margin >= 0) {
      break;
    }
  }

  float total = 0;
  for (float& weight : best.weights) {
    weight = std::max(weight, 0.0F);
    total += weight;
  }
  for (float& weight : best.weights) {
    weight /= total;
  }
  return best;
}

}  // namespace surefoot
