#include "match/shapes.hpp"

namespace surefoot {
namespace {

// A shorter axis is a point, and lines nearer to parallel have no one closest pair of points.
constexpr float kTiny = 1e-10F;

// The share of the rod's axis at which it is nearest to `point`.
float nearest_share(const Rod& rod, Vec3 point) {
  const Vec3 axis = rod.to - rod.from;
  const float square = dot(axis, axis);
  return square > kTiny ? saturate(dot(point - rod.from, axis) / square) : 0;
}

Vec3 nearest_on(const Rod& rod, Vec3 point) {
  return mix(rod.from, rod.to, nearest_share(rod, point));
}

// Where a line from the origin along `heading` enters a ball around `centre`, in lengths of
// `heading`. It works from the line's closest point, which keeps its precision at long range.
std::optional<float> entry_to_ball(Vec3 centre, Vec3 heading, float radius) {
  const float square = dot(heading, heading);
  if (square <= kTiny) {
    return std::nullopt;
  }

  const float closest = dot(centre, heading) / square;
  const Vec3 miss = centre - heading * closest;
  const float room = radius * radius - dot(miss, miss);
  return room >= 0 ? std::optional(closest - std::sqrt(room / square)) : std::nullopt;
}

}  // namespace

Touch touch_of(const Rod& first, const Rod& second) {
  // The lines' closest point, held to the first axis, leads to the segments' in two projections.
  const Vec3 across = normalised(second.to - second.from);
  const Rod flat{along_plane(first.from, across), along_plane(first.to, across)};
  const Vec3 guess =
      mix(first.from, first.to, nearest_share(flat, along_plane(second.from, across)));
  const Vec3 on_second = nearest_on(second, guess);
  const Vec3 on_first = nearest_on(first, on_second);

  return {on_second + clamp_length(on_first - on_second, second.radius),
          first.radius + second.radius - distance(on_first, on_second)};
}

std::optional<float> ray_to(const Rod& rod, Vec3 origin, Vec3 direction) {
  if (distance(origin, nearest_on(rod, origin)) <= rod.radius) {
    return 0;
  }

  std::optional<float> first;
  const auto keep = [&](std::optional<float> entry) {
    if (entry && *entry >= 0 && (!first || *entry < *first)) {
      first = entry;
    }
  };
  keep(entry_to_ball(rod.from - origin, direction, rod.radius));
  keep(entry_to_ball(rod.to - origin, direction, rod.radius));

  // Seen along the axis, the side is a circle.
  const Vec3 axis = normalised(rod.to - rod.from);
  if (const auto entry = entry_to_ball(along_plane(rod.from - origin, axis),
                                       along_plane(direction, axis), rod.radius)) {
    const float along = dot(origin + direction * *entry - rod.from, axis);
    keep(along >= 0 && along <= distance(rod.from, rod.to) ? entry : std::nullopt);
  }
  return first;
}

}  // namespace surefoot
