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

struct LayerInstant {
  std::uint8_t state = 0;
  double age = 0;  // ticks
};

// What the layers play. The base's playback may hold frozen parameters, so they have their own.
struct LayersInstant {
  std::array<LayerInstant, kMaxLayers> each;
  std::size_t count = 0;
  std::size_t record_count = 0;
  double clock = 0;  // as in Playback
  std::array<float, kMaxParameters> parameters{};
};

// All that the pose reads, at any fraction of a tick.
struct Instant {
  Playback playback;
  // The base's and then the layers', each oldest first. Between two states, the records of both
  // can be live.
  std::array<LiveRecord, 2 * std::size_t{kMaxTransitionRecords}> live;
  std::size_t live_count = 0;  // of the base's
  LayersInstant layers;

  std::span<const LiveRecord> records() const { return {live.data(), live_count}; }
  std::span<const LiveRecord> layer_records() const {
    return {live.data() + live_count, layers.record_count};
  }
};

Instant instant_after(const Character& character, const State& state, float fraction,
                      int tick_rate);

// `seconds` on, if the state and the parameters stay as they are.
Instant instant_later(const Character& character, Instant instant, float seconds, int tick_rate);

Instant instant_between(const Character& character, const State& from, const State& to,
                        float fraction, int tick_rate);

}  // namespace surefoot
