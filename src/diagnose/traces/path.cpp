#include "diagnose/traces/path.hpp"

#include <algorithm>

namespace surefoot::tracing {
namespace {

// Slower than this, in metres a second, a position says little about the time.
constexpr double kMoving = 0.15;

// Passes nearer than this are equally good, and the earliest is then the likeliest.
constexpr double kSamePlace = 0.001;
constexpr std::size_t kMostPasses = 4;

// Rows nearer than this, in seconds, would give velocities that overflow.
constexpr double kSameTime = 1e-9;

// Spread over a whole path, besides those near its start.
constexpr std::size_t kSpreadLandmarks = 16;

}  // namespace

std::size_t largest_axis(Point a) {
  const auto by_size = [](double x, double y) { return std::abs(x) < std::abs(y); };
  return std::max_element(a.axes.begin(), a.axes.end(), by_size) - a.axes.begin();
}

double nearest_fraction(Point point, Point a, Point b) {
  const double size = dot(b - a, b - a);
  return size > 0 ? std::clamp(dot(point - a, b - a) / size, 0.0, 1.0) : 0;
}

double quantile(std::vector<double> values, double share) {
  if (values.empty()) {
    return 0;
  }
  const auto rank = static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), values.begin() + rank, values.end());
  return values[rank];
}

std::size_t index_at(const std::vector<double>& values, double value) {
  const std::size_t after = std::upper_bound(values.begin(), values.end(), value) - values.begin();
  return after > 0 ? after - 1 : 0;
}

double usual_interval(const std::vector<double>& values) {
  std::vector<double> gaps;
  for (std::size_t index = 1; index < values.size(); ++index) {
    gaps.push_back(values[index] - values[index - 1]);
  }
  return quantile(std::move(gaps), 0.5);
}

void Path::add(double time, Point point, std::size_t row) {
  if (!seconds.empty() && time - seconds.back() < kSameTime) {
    return;
  }
  travelled.push_back(points.empty() ? 0 : travelled.back() + length(point - points.back()));
  seconds.push_back(time);
  points.push_back(point);
  rows.push_back(row);
}

bool Path::covers(double time) const {
  return size() > 1 && time >= seconds.front() && time <= seconds.back();
}

Point Path::velocity(std::size_t index) const {
  index = std::min(index, size() - 2);
  return (points[index + 1] - points[index]) * (1 / (seconds[index + 1] - seconds[index]));
}

Point Path::at(double time) const {
  time = std::clamp(time, seconds.front(), seconds.back());
  const std::size_t index = index_at(seconds, time);
  return points[index] + velocity(index) * (time - seconds[index]);
}

Path Path::between(double from, double to) const {
  Path part;
  for (std::size_t index = index_at(seconds, from); index < size() && seconds[index] <= to;
       ++index) {
    part.add(seconds[index], points[index], rows[index]);
  }
  return part;
}

std::vector<Pass> Path::passes(Point point, double reach) const {
  std::vector<Pass> found;
  bool nearing = false;
  double last_distance = reach;
  for (std::size_t index = 0; index + 1 < size(); ++index) {
    const Point start = points[index];
    const double fraction = nearest_fraction(point, start, points[index + 1]);
    const double distance = length(start + (points[index + 1] - start) * fraction - point);
    if (distance < last_distance) {
      found.resize(found.size() + (nearing ? 0 : 1));
      found.back() = {seconds[index] + (seconds[index + 1] - seconds[index]) * fraction, distance};
    }
    nearing = distance < last_distance || (nearing && distance == last_distance);
    last_distance = std::min(distance, reach);

    // It cannot come within reach before it has travelled the rest of the way.
    if (distance > 2 * reach) {
      index = std::max(index + 1, index_at(travelled, travelled[index + 1] + distance - reach)) - 1;
    }
  }

  std::stable_sort(found.begin(), found.end(), [](const Pass& a, const Pass& b) {
    return std::max(a.distance, kSamePlace) < std::max(b.distance, kSamePlace);
  });
  found.resize(std::min(found.size(), kMostPasses));
  return found;
}

std::vector<std::size_t> Path::landmarks() const {
  std::vector<std::size_t> moving;
  for (std::size_t index = 0; index + 1 < size(); ++index) {
    if (length(velocity(index)) > kMoving) {
      moving.push_back(index);
    }
  }

  std::vector<std::size_t> chosen;
  const std::size_t widest = moving.size() / kSpreadLandmarks + 1;
  for (std::size_t at = 0; at < moving.size(); at += std::min(at / 3 + 3, widest)) {
    chosen.push_back(moving[at]);
  }
  return chosen;
}

}  // namespace surefoot::tracing
