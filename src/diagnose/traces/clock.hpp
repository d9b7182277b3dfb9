// Finds how two clocks relate from the paths that their peers logged.
#pragma once

#include <optional>

#include "diagnose/traces/path.hpp"

namespace surefoot::tracing {

// Clocks that part faster than this share are not two crystals drifting, but a fault.
inline constexpr double kMostDrift = 0.005;

// Takes a time on one clock to the time on another.
struct ClockMap {
  double offset = 0;  // seconds to add at `anchor`
  double drift = 0;   // more seconds to add for each one after `anchor`
  double anchor = 0;

  double operator()(double time) const { return time + offset + drift * (time - anchor); }
  ClockMap inverse() const { return {-offset, 1 / (1 + drift) - 1, anchor + offset}; }
};

struct ClockFit {
  ClockMap to_server;
  double jitter = 0;  // seconds by which a row's time may be off
  double noise = 0;   // metres by which a position may be off, whatever its time
};

// By the stretch over which the paths agree, however they part later. Empty if they never meet
// while moving.
std::optional<ClockFit> fit_clock(const Path& server, const Path& client);

}  // namespace surefoot::tracing
