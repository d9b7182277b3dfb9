// The geometry of a blend space, in steps of its parameters, where it is exact.
#include <algorithm>
#include <limits>

#include "asset/validate.hpp"
#include "math/scalar.hpp"

namespace surefoot::validation {
namespace {

constexpr std::size_t kMaxPoints = 64;
constexpr double kFarthestSteps = 4 * kParameterSteps + 1;
// Of the plane's width. An edge that has bent in to one point can bend again to another.
constexpr double kDeepestDent = 0.02;

struct Spot {
  std::int64_t x = 0;
  std::int64_t y = 0;

  bool operator==(const Spot&) const = default;
};

using Edge = std::array<std::uint8_t, 2>;

// Twice the area of a triangle; positive if it runs anticlockwise.
std::int64_t side(Spot a, Spot b, Spot p) {
  return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

double apart(Spot a, Spot b) {
  return std::sqrt(static_cast<double>((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y)));
}

// The edges that no other triangle shares, in order. Empty if the triangles are not a mesh.
std::vector<Edge> boundary_of(const Motion& plane, std::span<const Spot> spots) {
  std::vector<Edge> edges;
  for (const auto& [a, b, c] : plane.triangles) {
    if (std::max({a, b, c}) >= spots.size() || side(spots[a], spots[b], spots[c]) <= 0) {
      return {};
    }
    edges.insert(edges.end(), {Edge{a, b}, Edge{b, c}, Edge{c, a}});
  }

  std::sort(edges.begin(), edges.end());
  if (std::adjacent_find(edges.begin(), edges.end()) != edges.end()) {
    return {};
  }

  std::vector<Edge> boundary;
  for (const Edge& edge : edges) {
    if (!std::binary_search(edges.begin(), edges.end(), Edge{edge[1], edge[0]})) {
      boundary.push_back(edge);
    }
  }
  return boundary;
}

// Whether each edge of the hull lies along a line that has every point on its left.
bool is_convex(std::span<const Edge> hull, std::span<const Spot> spots) {
  std::vector<double> dents(hull.size(), std::numeric_limits<double>::max());
  double width = 0;
  for (const Spot& a : spots) {
    for (const Spot& b : spots) {
      width = std::max(width, apart(a, b));
      if (a == b || std::any_of(spots.begin(), spots.end(),
                                [&](const Spot& p) { return side(a, b, p) < 0; })) {
        continue;
      }

      for (std::size_t edge = 0; edge < hull.size(); ++edge) {
        const std::int64_t area =
            std::max(side(a, b, spots[hull[edge][0]]), side(a, b, spots[hull[edge][1]]));
        dents[edge] = std::min(dents[edge], static_cast<double>(area) / apart(a, b));
      }
    }
  }
  return *std::max_element(dents.begin(), dents.end()) <= kDeepestDent * width;
}

const char* plane_problem(const Motion& plane, std::span<const Spot> spots) {
  if (plane.triangles.size() > 2 * spots.size()) {
    return "has more triangles than its points can make";
  }

  std::vector<Edge> hull = plane.hull;
  std::sort(hull.begin(), hull.end());
  if (hull.empty() || hull != boundary_of(plane, spots)) {
    return "has triangles that are degenerate, overlap, or do not end at its hull";
  }
  return is_convex(hull, spots) ? nullptr : "has triangles that do not cover its points";
}

}  // namespace

const char* blend_shape_problem(const Motion& blend, std::span<const Parameter> parameters) {
  if (!within(blend.points.size(), 1, kMaxPoints)) {
    return "has no points, or too many";
  }

  const bool plane = blend.kind == Motion::Kind::kPlane;
  std::vector<Spot> spots;
  for (const BlendPoint& point : blend.points) {
    const double x = static_cast<double>(point.x) / parameters[blend.parameters[0]].unit();
    const double y =
        plane ? static_cast<double>(point.y) / parameters[blend.parameters[1]].unit() : 0;
    if (std::max(std::abs(x), std::abs(y)) > kFarthestSteps) {
      return "has a point far outside of its parameter's range";
    }

    const Spot spot{round_to_int(x), round_to_int(y)};
    if (std::count(spots.begin(), spots.end(), spot) != 0 ||
        (!plane && !spots.empty() && spot.x < spots.back().x)) {
      return "has points that coincide, or are out of order";
    }
    spots.push_back(spot);
  }

  if (plane) {
    return plane_problem(blend, spots);
  }
  return blend.triangles.empty() && blend.hull.empty() ? nullptr : "is a line with triangles";
}

}  // namespace surefoot::validation
