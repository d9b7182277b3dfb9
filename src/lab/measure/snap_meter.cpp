#include "lab/measure/snap_meter.hpp"

#include <utility>

#include "math/quantise.hpp"

namespace surefoot {
namespace {

float distance_to_segment(Vec3 point, Vec3 from, Vec3 to) {
  const Vec3 along = to - from;
  const float squared = dot(along, along);
  return distance(point,
                  mix(from, to, squared > 0 ? saturate(dot(point - from, along) / squared) : 0));
}

}  // namespace

std::optional<float> SnapMeter::add(const Displayed& displayed, double now, int tick_rate) {
  const State& from = *displayed.source.from;
  const State& to = *displayed.source.to;
  const float per_second =
      static_cast<float>(tick_rate) / static_cast<float>(std::max(to.tick - from.tick, 1));
  const Frame frame{now,
                    displayed.position,
                    from.teleports,
                    {(to.position - from.position) * per_second, metres_per_second(to.velocity)}};

  const std::optional<Frame> last = std::exchange(last_, frame);
  if (!last || last->teleports != frame.teleports) {
    return std::nullopt;
  }

  // A frame can span a change of velocity, so anything between its two ends' is explained.
  const auto seconds = static_cast<float>(now - last->time);
  const Vec3 velocity = (frame.position - last->position) / seconds;
  const float level = distance_to_segment(horizontal(velocity), horizontal(last->velocities[0]),
                                          horizontal(frame.velocities[0]));
  const auto [slowest, fastest] = std::minmax(
      {last->velocities[0].y, last->velocities[1].y, frame.velocities[0].y, frame.velocities[1].y});
  return length({level, velocity.y - std::clamp(velocity.y, slowest, fastest), 0}) * seconds;
}

}  // namespace surefoot
