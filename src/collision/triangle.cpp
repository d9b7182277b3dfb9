#include "collision/triangle.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace surefoot {
namespace {

constexpr double kUnitsPerMetre = kPositionUnitsPerMetre;

// In position units: far above the rounding of a double 200 km away, and far below a unit.
constexpr double kNegligible = 1e-4;

// In position units from the query. A float could not place a point on a 200 km triangle.
struct Point {
  double x = 0;
  double y = 0;
  double z = 0;
};

Point operator+(Point a, Point b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

Point operator-(Point a, Point b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

Point operator*(Point point, double scale) {
  return {point.x * scale, point.y * scale, point.z * scale};
}

double dot(Point a, Point b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

Point cross(Point a, Point b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

Point unit(Point direction) {
  return direction * (1 / std::sqrt(dot(direction, direction)));
}

Point relative(Position position, Position origin) {
  return {static_cast<double>(position.x) - origin.x, static_cast<double>(position.y) - origin.y,
          static_cast<double>(position.z) - origin.z};
}

// Adding zero turns -0 into 0, so that equal normals have equal bits.
Vec3 to_vector(Point point) {
  return {static_cast<float>(point.x) + 0.0F, static_cast<float>(point.y) + 0.0F,
          static_cast<float>(point.z) + 0.0F};
}

// Twice the signed area as seen from above. It is exact: differences within the world take 30
// bits, so the result takes 61.
std::int64_t area_from_above(Position a, Position b, Position c) {
  return std::int64_t{b.z - a.z} * (c.x - a.x) - std::int64_t{b.x - a.x} * (c.z - a.z);
}

// Along the normal, and twice as long as the triangle's area.
Point area_vector(const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const std::int64_t x =
      std::int64_t{b.y - a.y} * (c.z - a.z) - std::int64_t{b.z - a.z} * (c.y - a.y);
  const std::int64_t z =
      std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
  return {static_cast<double>(x), static_cast<double>(area_from_above(a, b, c)),
          static_cast<double>(z)};
}

struct Face {
  std::array<Point, 3> corners;
  Point normal;
};

// Whether `point` lies over the face, along its normal.
bool covers(const Face& face, Point point) {
  const auto inside = [&](Point from, Point to) {
    return dot(cross(to - from, point - from), face.normal) >= 0;
  };
  const auto& [a, b, c] = face.corners;
  return inside(a, b) && inside(b, c) && inside(c, a);
}

// The shortest vector from an edge to the axis, which rises `length` from the origin.
Point gap_from_edge(Point from, Point to, double length) {
  const Point edge = to - from;
  const double run = edge.x * edge.x + edge.z * edge.z;
  const double nearest_from_above = run > 0 ? -(from.x * edge.x + from.z * edge.z) / run : 0;
  const double height = from.y + edge.y * std::clamp(nearest_from_above, 0.0, 1.0);

  const Point on_axis{0, std::clamp(height, 0.0, length), 0};
  const double along = std::clamp(dot(on_axis - from, edge) / dot(edge, edge), 0.0, 1.0);
  return on_axis - (from + edge * along);
}

struct Separation {
  Point direction;
  double distance = std::numeric_limits<double>::max();  // negative if the axis pierces the face
};

// `bottom` and `top` are the distances of the axis's ends in front of the face's plane.
Separation separation(const Face& face, double length, double bottom, double top) {
  // The side that most of the axis is on.
  const double side = bottom + top < 0 ? -1 : 1;
  const double least = std::min(bottom * side, top * side);
  const double nearer_end = bottom * side <= top * side ? 0 : length;
  const double nearest_to_plane = least < 0 ? length * bottom / (bottom - top) : nearer_end;
  if (covers(face, {0, nearest_to_plane, 0})) {
    return {face.normal * side, least};
  }

  Separation best;
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const Point gap = gap_from_edge(face.corners[corner], face.corners[(corner + 1) % 3], length);
    const double distance = std::sqrt(dot(gap, gap));
    if (distance < best.distance) {
      best = {distance > kNegligible ? gap * (1 / distance) : face.normal * side, distance};
    }
  }

  // An axis that pierces the plane beside the face can still end over it.
  for (const auto& [height, in_front] : {std::pair{0.0, bottom}, std::pair{length, top}}) {
    if (std::abs(in_front) <= best.distance + kNegligible && covers(face, {0, height, 0})) {
      best = {face.normal * (in_front < 0 ? -1 : 1), std::abs(in_front)};
    }
  }
  return best;
}

}  // namespace

bool has_area(const Triangle& triangle) {
  const Point area = area_vector(triangle);
  return dot(area, area) > 0;
}

std::optional<GroundHit> cast_down_on(const Triangle& triangle, Position from, float reach) {
  const auto& [a, b, c] = triangle;
  const std::int64_t share_a = area_from_above(from, b, c);
  const std::int64_t share_b = area_from_above(from, c, a);
  const std::int64_t share_c = area_from_above(from, a, b);
  const std::int64_t area = share_a + share_b + share_c;
  const bool inside =
      (area < 0 ? -share_a | -share_b | -share_c : share_a | share_b | share_c) >= 0;
  if (!inside || area == 0) {
    return std::nullopt;
  }

  const double above_a =
      (static_cast<double>(share_b) * (b.y - a.y) + static_cast<double>(share_c) * (c.y - a.y)) /
      static_cast<double>(area);
  const double drop = relative(from, a).y - above_a;
  const auto distance = static_cast<float>((drop > kNegligible ? drop : 0) / kUnitsPerMetre);
  if (drop < -kNegligible || distance > reach) {
    return std::nullopt;
  }
  return GroundHit{distance, to_vector(unit(area_vector(triangle)) * (area < 0 ? -1 : 1))};
}

std::optional<Contact> contact_with(const Triangle& triangle, const Capsule& capsule) {
  const Face face{{relative(triangle[0], capsule.base), relative(triangle[1], capsule.base),
                   relative(triangle[2], capsule.base)},
                  unit(area_vector(triangle))};
  const double length = capsule.length * kUnitsPerMetre;
  const double radius = capsule.radius * kUnitsPerMetre;

  const double bottom = -dot(face.corners[0], face.normal);
  const double top = bottom + face.normal.y * length;
  if (std::min(bottom, top) >= radius || std::max(bottom, top) <= -radius) {
    return std::nullopt;
  }

  const Separation apart = separation(face, length, bottom, top);
  if (apart.distance >= radius) {
    return std::nullopt;
  }
  return Contact{to_vector(apart.direction),
                 static_cast<float>((radius - apart.distance) / kUnitsPerMetre)};
}

}  // namespace surefoot
