// Deciding what plays at a moment, apart from evaluating it.
#pragma once

#include <array>
#include <span>

#include "step/blend.hpp"

namespace surefoot {

struct LiveRecord {
  TransitionRecord record;
  std::uint32_t clock = 0;  // at the switch, in full
  float age = 0;            // ticks
};

// All that the pose reads, at any fraction of a tick.
struct Instant {
  Playback playback;
  // Oldest first. Between two states, the records of both can be live.
  std::array<LiveRecord, 2 * std::size_t{kMaxTransitionRecords}> live;
  std::size_t live_count = 0;

  std::span<const LiveRecord> records() const { return {live.data(), live_count}; }
};

Instant instant_after(const Character& character, const State& state, float fraction,
                      int tick_rate);

// `seconds` on, if the state and the parameters stay as they are.
Instant instant_later(const Character& character, Instant instant, float seconds, int tick_rate);

Instant instant_between(const Character& character, const State& from, const State& to,
                        float fraction, int tick_rate);

}  // namespace surefoot
