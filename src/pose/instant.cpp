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

LiveRecord live_record(const TransitionRecord& record, const State& state, float ticks_later) {
  const std::uint32_t age = age_of(record, state);
  return {record, state.clock - age, static_cast<float>(age) + ticks_later};
}

void add_records(const Graph& graph, const State& state, float ticks_later, Instant& instant) {
  for (const TransitionRecord& record : std::span(state.records).first(state.record_count)) {
    if (layer_of(graph, record) == 0) {
      instant.live[instant.live_count++] = live_record(record, state, ticks_later);
    }
  }
}

// The base's records must all be in.
void add_layer_record(const LiveRecord& live, Instant& instant) {
  instant.live[instant.live_count + instant.layers.record_count++] = live;
}

void add_layers(const Character& character, const State& state, float ticks_later, int tick_rate,
                Instant& instant) {
  const Playback playback = playback_of(character, state, tick_rate);
  LayersInstant& layers = instant.layers;
  layers.count = character.graph.layers.size();
  layers.clock = playback.clock + static_cast<double>(ticks_later) / tick_rate;
  layers.parameters = playback.parameters;

  for (std::size_t layer = 0; layer < layers.count; ++layer) {
    const double age = state.clock - state.layer_entered[layer];
    layers.each[layer] = {state.layer_states[layer], age + ticks_later};
  }
  for (const TransitionRecord& record : std::span(state.records).first(state.record_count)) {
    if (layer_of(character.graph, record) != 0) {
      add_layer_record(live_record(record, state, ticks_later), instant);
    }
  }
}

// Takes the layers, which have played on from a state `span` ticks before `to`, through those of
// its switches that have happened by `fraction` of the way.
void switch_layers(const Character& character, const State& to, float span, float fraction,
                   int tick_rate, Instant& instant) {
  const float now = fraction * span;
  LayersInstant& layers = instant.layers;
  for (const TransitionRecord& record : std::span(to.records).first(to.record_count)) {
    const std::uint8_t layer = layer_of(character.graph, record);
    const float time = span - static_cast<float>(age_of(record, to));
    if (layer != 0 && time >= 0 && time <= now) {
      add_layer_record({record, to.clock - age_of(record, to), now - time}, instant);
      layers.each[layer - 1] = {record.to, now - time};
    }
  }

  // A cut leaves no record, nor does a blend that ended within the gap.
  for (std::size_t layer = 0; layer < layers.count; ++layer) {
    const float time = span - static_cast<float>(to.clock - to.layer_entered[layer]);
    if (time >= 0 && time <= now) {
      layers.each[layer] = {to.layer_states[layer], now - time};
    }
  }

  const Playback last = playback_of(character, to, tick_rate);
  for (std::size_t index = 0; index < layers.parameters.size(); ++index) {
    layers.parameters[index] = mix(layers.parameters[index], last.parameters[index], fraction);
  }
}

}  // namespace

Instant instant_after(const Character& character, const State& state, float fraction,
                      int tick_rate) {
  Instant instant{later_by(character, playback_of(character, state, tick_rate),
                           static_cast<double>(fraction) / tick_rate)};
  add_records(character.graph, state, fraction, instant);
  if (!character.graph.layers.empty()) {
    add_layers(character, state, fraction, tick_rate, instant);
  }
  return instant;
}

Instant instant_later(const Character& character, Instant instant, float seconds, int tick_rate) {
  instant.playback = later_by(character, instant.playback, seconds);
  for (LiveRecord& live : instant.live) {
    live.age += seconds * static_cast<float>(tick_rate);
  }
  instant.layers.clock += seconds;
  for (LayerInstant& layer : instant.layers.each) {
    layer.age += seconds * static_cast<float>(tick_rate);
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
  add_records(character.graph, from, now, instant);

  // The records of the switches in between say what played on each side of them.
  Known before{playback_of(character, from, tick_rate), 0};
  Known after{playback_of(character, to, tick_rate), span};
  float unrecorded_switch = span - static_cast<float>(to.clock - to.entered);
  for (std::size_t index = 0; index < to.record_count; ++index) {
    const TransitionRecord& record = to.records[index];
    const std::uint32_t clock = to.clock - age_of(record, to);
    const float time = span - static_cast<float>(age_of(record, to));
    if (time < 0 || layer_of(character.graph, record) != 0) {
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

  if (!character.graph.layers.empty()) {
    add_layers(character, from, now, tick_rate, instant);
    switch_layers(character, to, span, fraction, tick_rate, instant);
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
