// Sizes and horizons that both ends derive from the match's settings.
#pragma once

#include <cstdint>

#include "match/limits.hpp"
#include "math/scalar.hpp"
#include "surefoot/net.hpp"

namespace surefoot {

// Server ticks since the start. Unlike a Tick it never wraps, so it can date things of any age.
using Elapsed = std::int64_t;
inline constexpr Elapsed kNever = INT64_MIN / 2;

inline constexpr int kMaxClients = 4096;

// The most that ServerSettings::wait_budget and ClientSettings::max_prediction may be. It sizes
// the server's queues of inputs, and no honest input is further ahead of the server.
inline constexpr int kMaxLeadSeconds = 5;

// How many ticks a character may be behind the server, or an input ahead of it.
inline int max_lead_ticks(const MatchSettings& match) {
  return kMaxLeadSeconds * match.tick_rate;
}

// A second of states, and one beyond each end to interpolate from.
inline int history_ticks(const MatchSettings& match) {
  return match.tick_rate + 2;
}

// A quarter of a second short of the history, so that a packet can be overtaken by that much and
// still find its baselines.
inline int max_baseline_age(const MatchSettings& match) {
  return match.tick_rate * 3 / 4;
}

// Of one platform: one for each tick that a character may be behind, and as many again to come.
inline std::size_t kept_moves(const MatchSettings& match) {
  return 2 * static_cast<std::size_t>(max_lead_ticks(match));
}

inline int ticks_in(float seconds, const MatchSettings& match) {
  return static_cast<int>(round_to_int(static_cast<double>(seconds) * match.tick_rate));
}

}  // namespace surefoot
