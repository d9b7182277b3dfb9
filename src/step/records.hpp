// Transition records: all that a blend between states needs, with no history of poses.
#pragma once

#include "step/blend.hpp"

namespace surefoot {

// What is left of a switch when `fraction` of its blend has passed. The curve is front-loaded
// because a cubic one lingers long enough to bend knees backward.
inline float offset_left(float fraction) {
  const float rest = 1 - fraction;
  return fraction < 1 ? rest * rest * rest * rest * (1 + 4 * fraction) : 0;
}

// How far a difference of velocity at the switch has carried, in units of the blend's length.
inline float velocity_carried(float fraction) {
  const float rest = 1 - fraction;
  return fraction < 1 ? rest * rest * rest * rest * fraction : 0;
}

// Ticks since the switch.
inline std::uint32_t age_of(const TransitionRecord& record, const State& state) {
  return static_cast<std::uint16_t>(state.clock - record.clock);
}

// The share of its blend that has passed, `ticks` after the switch.
inline float blend_fraction(const Graph& graph, const TransitionRecord& record, float ticks,
                            int tick_rate) {
  return ticks / (graph.transitions[record.transition].seconds * static_cast<float>(tick_rate));
}

// Layers share the records with the base, which is 0.
inline std::uint8_t layer_of(const Graph& graph, const TransitionRecord& record) {
  return graph.states[record.to].layer;
}

// Null if none is the base's.
inline const TransitionRecord* newest_base_record(const Graph& graph, const State& state) {
  for (std::size_t index = state.record_count; index-- > 0;) {
    if (layer_of(graph, state.records[index]) == 0) {
      return &state.records[index];
    }
  }
  return nullptr;
}

// The two sides of a switch that happened at `clock`, as they were then.
struct FrozenSwitch {
  Playback from;
  Playback to;
};
FrozenSwitch thaw(const Graph& graph, const TransitionRecord& record, std::uint32_t clock,
                  int tick_rate);

// Records that `state` is about to take `transition`, and enter its destination at `to_phase`.
void add_record(const Graph& graph, std::uint16_t transition, Phase to_phase, int tick_rate,
                State& state);

// Likewise for a layer that is at `from_phase`. Layers get only the room that the base leaves, so
// the base blends exactly as it would without them.
void add_layer_record(const Graph& graph, std::uint16_t transition, Phase from_phase, int tick_rate,
                      State& state);

void drop_finished_records(const Graph& graph, int tick_rate, State& state);

bool is_valid(const Graph& graph, const TransitionRecord& record);

}  // namespace surefoot
