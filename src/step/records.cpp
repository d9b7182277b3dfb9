#include "step/records.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

namespace surefoot {
namespace {

using Parameters = std::array<std::int16_t, kMaxParameters>;

// Both sides of a layer's blend go on following the parameters, so it freezes none.
unsigned read_by(const Graph& graph, std::uint8_t from, std::uint8_t to) {
  return graph.states[to].layer != 0
             ? 0U
             : graph.states[from].parameter_mask | graph.states[to].parameter_mask;
}

bool has_bit(unsigned mask, std::size_t bit) {
  return (mask >> bit & 1U) != 0;
}

void freeze_parameters(const Graph& graph, const Parameters& parameters, TransitionRecord& record) {
  const unsigned mask = read_by(graph, record.from, record.to);
  record.parameters = {};
  for (std::size_t index = 0, slot = 0; index < parameters.size(); ++index) {
    if (has_bit(mask, index)) {
      record.parameters[slot++] = parameters[index];
    }
  }
}

Parameters thaw_parameters(const Graph& graph, const TransitionRecord& record) {
  const unsigned mask = read_by(graph, record.from, record.to);
  Parameters parameters{};
  for (std::size_t index = 0, slot = 0; index < parameters.size(); ++index) {
    if (has_bit(mask, index)) {
      parameters[index] = record.parameters[slot++];
    }
  }
  return parameters;
}

// A finished one-shot is at kWholePhase, one past what fits.
std::uint16_t frozen_phase(const GraphState& state, Phase phase) {
  return static_cast<std::uint16_t>(state.loops ? phase : std::min(phase, kWholePhase - 1));
}

void remove_record(std::size_t index, State& state) {
  std::copy(state.records.begin() + index + 1, state.records.end(), state.records.begin() + index);
  state.records.back() = {};
  --state.record_count;
}

// A→B and B→C can become A→C if one record holds their parameters and nothing came between.
bool can_fuse(const Graph& graph, const TransitionRecord& older, const TransitionRecord& newer) {
  return older.to == newer.from &&
         std::popcount(read_by(graph, older.from, newer.to)) <= kMaxFrozenParameters;
}

TransitionRecord fused(const Graph& graph, const TransitionRecord& older, TransitionRecord newer) {
  const Parameters earlier = thaw_parameters(graph, older);
  Parameters parameters = thaw_parameters(graph, newer);
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    if (!has_bit(graph.states[newer.to].parameter_mask, index)) {
      parameters[index] = earlier[index];
    }
  }

  newer.from = older.from;
  newer.from_phase = older.from_phase;
  freeze_parameters(graph, parameters, newer);
  return newer;
}

float weight_of(const Graph& graph, const TransitionRecord& record, int tick_rate,
                const State& state) {
  return offset_left(
      blend_fraction(graph, record, static_cast<float>(age_of(record, state)), tick_rate));
}

// Drops the layers' record whose source shows least. Returns false if they have none, or if a new
// record for `layer` would show less still.
bool drop_layer_record(const Graph& graph, std::uint8_t layer, int tick_rate, State& state) {
  std::array<float, kMaxLayers + 1> uncovered{};
  uncovered.fill(1);
  std::optional<std::size_t> victim;
  float least = 1;

  for (std::size_t index = 0; index < state.record_count; ++index) {
    const TransitionRecord& record = state.records[index];
    if (const std::uint8_t owner = layer_of(graph, record); owner != 0) {
      const float shown = uncovered[owner] * weight_of(graph, record, tick_rate, state);
      uncovered[owner] -= shown;
      if (shown <= least) {
        least = shown;
        victim = index;
      }
    }
  }

  if (!victim || uncovered[layer] < least) {
    return false;
  }
  remove_record(*victim, state);
  return true;
}

// Drops the faintest record or fuses two neighbours, whichever changes the weights least. All are
// the base's.
void make_room(const Graph& graph, int tick_rate, State& state) {
  std::array<float, kMaxTransitionRecords> weights{};
  for (std::size_t index = 0; index < weights.size(); ++index) {
    weights[index] = weight_of(graph, state.records[index], tick_rate, state);
  }

  std::size_t victim = std::min_element(weights.begin(), weights.end()) - weights.begin();
  float least_change = weights[victim];
  bool fuse = false;
  for (std::size_t index = 0; index + 1 < weights.size(); ++index) {
    const float change = std::abs(weights[index] - weights[index + 1]);
    if (change < least_change && can_fuse(graph, state.records[index], state.records[index + 1])) {
      least_change = change;
      victim = index;
      fuse = true;
    }
  }

  if (fuse) {
    state.records[victim + 1] = fused(graph, state.records[victim], state.records[victim + 1]);
  }
  remove_record(victim, state);
}

}  // namespace

FrozenSwitch thaw(const Graph& graph, const TransitionRecord& record, std::uint32_t clock,
                  int tick_rate) {
  Playback from{record.from, static_cast<double>(record.from_phase) / kWholePhase,
                static_cast<double>(clock) / tick_rate};
  const Parameters parameters = thaw_parameters(graph, record);
  for (std::size_t index = 0; index < graph.parameters.size(); ++index) {
    from.parameters[index] = static_cast<float>(parameters[index]) * graph.parameters[index].unit();
  }

  Playback to = from;
  to.state = record.to;
  to.passes = static_cast<double>(record.to_phase) / kWholePhase;
  return {from, to};
}

void add_record(const Graph& graph, std::uint16_t transition, Phase to_phase, int tick_rate,
                State& state) {
  if (state.record_count == kMaxTransitionRecords &&
      !drop_layer_record(graph, 0, tick_rate, state)) {
    make_room(graph, tick_rate, state);
  }

  const std::uint8_t to = graph.transitions[transition].to;
  TransitionRecord& record = state.records[state.record_count++];
  record = {.clock = static_cast<std::uint16_t>(state.clock),
            .transition = transition,
            .from_phase = frozen_phase(graph.states[state.state], state.phase),
            .to_phase = frozen_phase(graph.states[to], to_phase),
            .from = state.state,
            .to = to};
  freeze_parameters(graph, state.parameters, record);
}

void add_layer_record(const Graph& graph, std::uint16_t transition, Phase from_phase, int tick_rate,
                      State& state) {
  const std::uint8_t to = graph.transitions[transition].to;
  const std::uint8_t layer = graph.states[to].layer;
  if (state.record_count == kMaxTransitionRecords &&
      !drop_layer_record(graph, layer, tick_rate, state)) {
    return;
  }

  const std::uint8_t from = state.layer_states[layer - 1];
  state.records[state.record_count++] = {.clock = static_cast<std::uint16_t>(state.clock),
                                         .transition = transition,
                                         .from_phase = frozen_phase(graph.states[from], from_phase),
                                         .from = from,
                                         .to = to};
}

void drop_finished_records(const Graph& graph, int tick_rate, State& state) {
  for (std::size_t index = state.record_count; index-- > 0;) {
    const TransitionRecord& record = state.records[index];
    if (blend_fraction(graph, record, static_cast<float>(age_of(record, state)), tick_rate) >= 1) {
      remove_record(index, state);
    }
  }
}

bool is_valid(const Graph& graph, const TransitionRecord& record) {
  if (record.transition >= graph.transitions.size() || record.from >= graph.states.size()) {
    return false;
  }
  const Transition& transition = graph.transitions[record.transition];
  return transition.to == record.to && transition.seconds > 0 &&
         graph.states[record.from].layer == layer_of(graph, record) &&
         std::popcount(read_by(graph, record.from, record.to)) <= kMaxFrozenParameters;
}

}  // namespace surefoot
