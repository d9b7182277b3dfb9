// Turns one character's rows from another engine into the sheets of its track.
#pragma once

#include "diagnose/traces/clock.hpp"
#include "diagnose/traces/track.hpp"
#include "report/model.hpp"

namespace surefoot::report {

struct PlacedTrace {
  const tracing::Track* trace = nullptr;
  const tracing::Track* authority = nullptr;  // of the same character; null for its own rows
  tracing::ClockFit clock;                    // to the authority's

  double zero = 0;  // the run's start, on the authority's clock
  Window window;

  double at(double own_seconds) const { return clock.to_server(own_seconds) - zero; }
};

// With +Y up.
std::array<double, 3> upright(tracing::Point point, std::size_t up);

void add_series(const PlacedTrace& placed, Track& track, Pack& pack);
void add_ledger(const PlacedTrace& placed, Track& track, Pack& pack);

}  // namespace surefoot::report
