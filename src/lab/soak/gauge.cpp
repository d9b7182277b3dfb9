#include "lab/soak/gauge.hpp"

#include "math/quantise.hpp"

namespace surefoot::soak {
namespace {

using Corners = std::array<Point, 3>;

Point minus(Point a, Point b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

double inner(Point a, Point b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Point outer(Point a, Point b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Point normal_of(const Corners& corners) {
  return outer(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
}

// Whether the endless line through `point` along `direction` meets the triangle.
bool line_meets(const Corners& corners, Point point, Point direction) {
  int left = 0;
  int right = 0;
  for (std::size_t edge = 0; edge < 3; ++edge) {
    const double side =
        inner(direction, outer(minus(corners[edge], point), minus(corners[(edge + 1) % 3], point)));
    left += side > 0 ? 1 : 0;
    right += side < 0 ? 1 : 0;
  }
  return (left == 0) != (right == 0);
}

double squared_distance(const Corners& corners, Point point) {
  const Point normal = normal_of(corners);
  if (line_meets(corners, point, normal)) {
    const double height = inner(minus(point, corners[0]), normal);
    return height * height / inner(normal, normal);
  }

  double least = inner(minus(point, corners[0]), minus(point, corners[0]));
  for (std::size_t edge = 0; edge < 3; ++edge) {
    const Point along = minus(corners[(edge + 1) % 3], corners[edge]);
    const Point offset = minus(point, corners[edge]);
    const double size = inner(along, along);
    const double share = size > 0 ? std::clamp(inner(offset, along) / size, 0.0, 1.0) : 0;
    const Point gap = minus(offset, {along[0] * share, along[1] * share, along[2] * share});
    least = std::min(least, inner(gap, gap));
  }
  return least;
}

Box box_between(Point a, Point b, double margin) {
  Box box;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto [low, high] = std::minmax(a[axis], b[axis]);
    box.low[axis] = within_world(floor_to_int((low - margin) * kPositionUnitsPerMetre));
    box.high[axis] = within_world(floor_to_int((high + margin) * kPositionUnitsPerMetre) + 1);
  }
  return box;
}

std::vector<Box> boxes_of(std::span<const Corners> triangles) {
  std::vector<Box> boxes;
  for (const auto& [a, b, c] : triangles) {
    boxes.push_back(merged(box_between(a, b, 0), box_between(c, c, 0)));
  }
  return boxes;
}

std::vector<Corners> corners_of(std::span<const Triangle> triangles) {
  std::vector<Corners> all;
  for (const auto& [a, b, c] : triangles) {
    all.push_back({point_of(a), point_of(b), point_of(c)});
  }
  return all;
}

}  // namespace

Point point_of(Position position, double rise) {
  constexpr double kUnit = kMetresPerUnit;
  return {position.x * kUnit, position.y * kUnit + rise, position.z * kUnit};
}

Point seen_from(const Placement& platform, Point point) {
  const auto [x, y, z] = minus(point, point_of(platform.position));
  const auto [s, c] = sine_cosine(platform.yaw);
  return {c * x - s * z, y, s * x + c * z};
}

Gauge::Gauge(std::span<const Triangle> triangles)
    : triangles_(corners_of(triangles)), tree_(boxes_of(triangles_)) {}

bool Gauge::is_crossed(Point from, Point to) const {
  bool crossed = false;
  tree_.for_each_meeting(box_between(from, to, 0), [&](std::size_t index) {
    const Corners& corners = triangles_[index];
    const auto is_above = [&](Point point) {
      return inner(minus(point, corners[0]), normal_of(corners)) > 0;
    };
    crossed =
        crossed || (is_above(from) != is_above(to) && line_meets(corners, from, minus(to, from)));
  });
  return crossed;
}

bool Gauge::is_within(Point base, double length, double radius) const {
  // Balls this far apart miss a millimetre of a capsule's side.
  const int gaps = 1 + static_cast<int>(length / (radius / 6));
  const Point top{base[0], base[1] + length, base[2]};

  bool within = false;
  tree_.for_each_meeting(box_between(base, top, radius), [&](std::size_t index) {
    for (int ball = 0; ball <= gaps && !within; ++ball) {
      const Point centre{base[0], base[1] + length * ball / gaps, base[2]};
      within = squared_distance(triangles_[index], centre) < radius * radius;
    }
  });
  return within;
}

}  // namespace surefoot::soak
