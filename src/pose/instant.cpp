#include "pose/instant.hpp"

#include "math/scalar.hpp"
#include "step/records.hpp"

namespace surefoot {
namespace {

// What is known to have played at one time, in ticks after the earlier of two states.
struct Known {
  Playback playback;
  float time = 0;
};

Playback later_by(const Character& character, const Playback& playback, double seconds) {
  return seconds == 0 ? playback : Blend(character, playback).advanced(playback, seconds);
}

Playback interpolated(const Character& character, const Playback& from, const Playback& to,
                      float fraction) {
  double advance = to.passes - from.passes;
  if (character.graph.states[from.state].loops) {
    // Neither end counts its loops, so the pace says how many lie between.
    const double expected = Blend(character, from).pace(from.passes) * (to.clock - from.clock);
    advance += static_cast<double>(round_to_int(expected - advance));
    advance += advance < 0 ? 1 : 0;
  }

  Playback between = from;
  between.passes += advance * fraction;
  between.clock += (to.clock - from.clock) * fraction;
  for (std::size_t index = 0; index < between.parameters.size(); ++index) {
    between.parameters[index] = mix(from.parameters[index], to.parameters[index], fraction);
  }
  return between;
}

void add_records(const State& state, float ticks_later, Instant& instant) {
  for (std::size_t index = 0; index < state.record_count; ++index) {
    const TransitionRecord& record = state.records[index];
    const std::uint32_t age = age_of(record, state);
    instant.live[instant.live_count++] = {record, state.clock - age,
                                          static_cast<float>(age) + ticks_later};
  }
}

}  // namespace

Instant instant_after(const Character& character, const State& state, float fraction,
                      int tick_rate) {
  Instant instant{later_by(character, playback_of(character, state, tick_rate),
                           static_cast<double>(fraction) / tick_rate)};
  add_records(state, fraction, instant);
  return instant;
}

Instant instant_later(const Character& character, Instant instant, float seconds, int tick_rate) {
  instant.playback = later_by(character, instant.playback, seconds);
  for (LiveRecord& live : instant.live) {
    live.age += seconds * static_cast<float>(tick_rate);
  }
  return instant;
}

Instant instant_between(const Character& character, const State& from, const State& to,
                        float fraction, int tick_rate) {
  const auto ticks = static_cast<std::int32_t>(to.clock - from.clock);
  if (fraction <= 0 || fraction >= 1 || ticks <= 0) {
    return instant_after(character, fraction >= 1 ? to : from, 0, tick_rate);
  }

  const auto span = static_cast<float>(ticks);
  const float now = fraction * span;
  Instant instant;
  add_records(from, now, instant);

  // The records of the switches in between say what played on each side of them.
  Known before{playback_of(character, from, tick_rate), 0};
  Known after{playback_of(character, to, tick_rate), span};
  float unrecorded_switch = span - static_cast<float>(to.clock - to.entered);
  for (std::size_t index = 0; index < to.record_count; ++index) {
    const TransitionRecord& record = to.records[index];
    const std::uint32_t clock = to.clock - age_of(record, to);
    const float time = span - static_cast<float>(age_of(record, to));
    if (time < 0) {
      continue;
    }

    const FrozenSwitch sides = thaw(character.graph, record, clock, tick_rate);
    if (time > now) {
      after = {sides.from, time};
      unrecorded_switch = -1;
      break;
    }
    before = {sides.to, time};
    instant.live[instant.live_count++] = {record, clock, now - time};
    unrecorded_switch = clock == to.entered ? -1 : unrecorded_switch;
  }

  if (unrecorded_switch < 0 && before.playback.state == after.playback.state) {
    instant.playback = interpolated(character, before.playback, after.playback,
                                    (now - before.time) / (after.time - before.time));
    return instant;
  }

  // A cut leaves no record, nor does a blend that ended within the gap. Play on from either side.
  const float cut = unrecorded_switch >= 0 ? unrecorded_switch : (before.time + after.time) / 2;
  const Known& side = now < cut ? before : after;
  instant.playback =
      later_by(character, side.playback, static_cast<double>(now - side.time) / tick_rate);
  return instant;
}

}  // namespace surefoot
