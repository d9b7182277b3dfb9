#include "step/layers.hpp"

#include <algorithm>

#include "step/machine.hpp"
#include "step/records.hpp"

namespace surefoot {
namespace {

void run_layer(const StepContext& context, std::size_t layer, ExpressionInputs inputs,
               State& state) {
  const Graph& graph = context.character.graph;
  const std::uint8_t current = state.layer_states[layer];
  const std::uint32_t age = state.clock - state.layer_entered[layer];
  const Phase phase = layer_phase(graph.states[current], age, context.tick_rate);
  inputs[Variable::kTime] = static_cast<float>(age) / static_cast<float>(context.tick_rate);
  inputs[Variable::kProgress] = static_cast<float>(phase) / kWholePhase;
  inputs[Variable::kFinished] = phase >= kWholePhase ? 1 : 0;

  const std::optional<std::uint16_t> index = choose_transition(context, current, inputs, state);
  if (!index) {
    return;
  }
  if (graph.transitions[*index].seconds > 0) {
    add_layer_record(graph, *index, phase, context.tick_rate, state);
  }
  state.layer_states[layer] = graph.transitions[*index].to;
  state.layer_entered[layer] = state.clock;
}

}  // namespace

double layer_passes(const GraphState& state, double start, double ticks, int tick_rate) {
  if (!state.plays) {
    return 0;
  }
  const double passes = start + ticks / tick_rate * state.rate / state.pass_seconds;
  return state.loops ? passes : std::clamp(passes, 0.0, 1.0);
}

Phase layer_phase(const GraphState& state, std::uint32_t ticks, int tick_rate) {
  // A loop's count wraps, as the base's does.
  const double passes = layer_passes(state, 0, ticks, tick_rate);
  const std::int64_t whole = floor_to_int(passes);
  return static_cast<Phase>(whole) * kWholePhase +
         static_cast<Phase>(round_to_int((passes - static_cast<double>(whole)) * kWholePhase));
}

void spawn_layers(const Graph& graph, State& state) {
  for (std::size_t layer = 0; layer < graph.layers.size(); ++layer) {
    state.layer_states[layer] = graph.layers[layer].first_state;
  }
}

void run_layers(const StepContext& context, const ExpressionInputs& inputs, State& state) {
  for (std::size_t layer = 0; layer < context.character.graph.layers.size(); ++layer) {
    run_layer(context, layer, inputs, state);
  }
}

bool has_valid_layers(const Graph& graph, const State& state) {
  for (std::size_t layer = 0; layer < kMaxLayers; ++layer) {
    const std::uint8_t current = state.layer_states[layer];
    const bool valid =
        layer < graph.layers.size()
            ? current < graph.states.size() && graph.states[current].layer == layer + 1
            : current == 0 && state.layer_entered[layer] == 0;
    if (!valid) {
      return false;
    }
  }
  return graph.states[state.state].layer == 0;
}

}  // namespace surefoot
