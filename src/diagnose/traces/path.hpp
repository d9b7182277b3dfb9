// Where something was over time. Doubles, because traces may be kilometres and hours from zero.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

namespace surefoot::tracing {

struct Point {
  std::array<double, 3> axes{};

  double& operator[](std::size_t axis) { return axes[axis]; }
  double operator[](std::size_t axis) const { return axes[axis]; }
};

inline Point operator+(Point a, Point b) {
  return {{a[0] + b[0], a[1] + b[1], a[2] + b[2]}};
}

inline Point operator-(Point a, Point b) {
  return {{a[0] - b[0], a[1] - b[1], a[2] - b[2]}};
}

inline Point operator*(Point a, double scale) {
  return {{a[0] * scale, a[1] * scale, a[2] * scale}};
}

inline double dot(Point a, Point b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline double length(Point a) {
  return std::sqrt(dot(a, a));
}

inline Point without(Point a, std::size_t axis) {
  a[axis] = 0;
  return a;
}

std::size_t largest_axis(Point a);

// How far along the segment from `a` to `b` it comes nearest to `point`, from 0 to 1.
double nearest_fraction(Point point, Point a, Point b);

// The value that `share` of them do not exceed, or 0 if there are none.
double quantile(std::vector<double> values, double share);

// The last of the rising `values` that is not past `value`, or else the first.
std::size_t index_at(const std::vector<double>& values, double value);

// The usual gap between rising `values`.
double usual_interval(const std::vector<double>& values);

// A time at which a path came near to a point.
struct Pass {
  double seconds = 0;
  double distance = 0;
};

struct Path {
  std::vector<double> seconds;  // rising
  std::vector<Point> points;
  std::vector<std::size_t> rows;  // of the table that it came from
  std::vector<double> travelled;  // up to each point

  // Ignores a point that is no later than the last.
  void add(double time, Point point, std::size_t row);

  std::size_t size() const { return points.size(); }
  bool covers(double time) const;

  // These need two points. Outside the path they hold to its nearest end.
  Point at(double time) const;
  Point velocity(std::size_t index) const;  // from that point to the next
  Point velocity_at(double time) const { return velocity(index_at(seconds, time)); }

  Path between(double from, double to) const;

  // The few nearest passes within `reach`, the nearest first.
  std::vector<Pass> passes(Point point, double reach) const;

  // Points at which it moves: many near its start, where peers are likeliest to agree yet.
  std::vector<std::size_t> landmarks() const;
};

}  // namespace surefoot::tracing
