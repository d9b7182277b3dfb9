#include "collision/path.hpp"

#include <algorithm>

#include "math/quantise.hpp"

namespace surefoot {
namespace {

// How far through a round `time` is, from 0 to 1. A tick adds a whole number of 2^-32 rounds, so
// the tick counter wraps at the end of a round, and nothing jumps there.
double share_of_round(double rounds_a_second, TickTime time, int tick_rate) {
  constexpr double kWholeRound = 4294967296.0;
  const std::int64_t pace = round_to_int(rounds_a_second / tick_rate * kWholeRound);
  const std::uint32_t at_tick = time.tick.value * static_cast<std::uint32_t>(pace);
  const double rounds = (at_tick + static_cast<double>(pace) * time.fraction) / kWholeRound;
  return rounds - static_cast<double>(floor_to_int(rounds));
}

}  // namespace

Placement placement_between(const Placement& from, const Placement& to, double share, bool eased) {
  const double part = eased ? share * share * (3 - 2 * share) : share;
  const auto between = [&](std::int32_t a, std::int32_t b) {
    return within_world(a + round_to_int((static_cast<double>(b) - a) * part));
  };
  const auto [x, y, z] = from.position;
  return {{between(x, to.position.x), between(y, to.position.y), between(z, to.position.z)},
          mix(from.yaw, to.yaw, static_cast<float>(part))};
}

PlatformPath::PlatformPath(const Platform& platform)
    : stops_(platform.path), spin_(static_cast<double>(platform.spin) / kTurn) {
  for (const Waypoint& stop : stops_) {
    arrivals_.push_back(period_);
    period_ += static_cast<double>(stop.pause) + stop.travel;
  }
}

Placement PlatformPath::at(TickTime time, int tick_rate) const {
  Placement placement = stops_.size() > 1
                            ? along(share_of_round(1 / period_, time, tick_rate) * period_)
                            : stops_.front().placement;
  if (spin_ != 0) {
    placement.yaw += static_cast<float>(share_of_round(spin_, time, tick_rate)) * kTurn;
  }
  placement.yaw = wrap_angle(placement.yaw);
  return placement;
}

Placement PlatformPath::along(double seconds) const {
  const auto index = static_cast<std::size_t>(
      std::upper_bound(arrivals_.begin() + 1, arrivals_.end(), seconds) - arrivals_.begin() - 1);
  const Waypoint& stop = stops_[index];
  const double under_way = seconds - arrivals_[index] - stop.pause;
  if (under_way <= 0 || stop.travel == 0) {
    return stop.placement;
  }
  return placement_between(stop.placement, stops_[(index + 1) % stops_.size()].placement,
                           std::min(under_way / stop.travel, 1.0), stop.eased);
}

}  // namespace surefoot
