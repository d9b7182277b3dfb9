// The state machines on top of the base one.
#pragma once

#include "step/stages.hpp"

namespace surefoot {

// How far a layer's state has played `ticks` after it was at `start`: 1 is once through. The state
// holds no phase for a layer, so its pace never changes. A one-shot stops at its end.
double layer_passes(const GraphState& state, double start, double ticks, int tick_rate);

// The same as a phase, `ticks` after it was entered.
Phase layer_phase(const GraphState& state, std::uint32_t ticks, int tick_rate);

void spawn_layers(const Graph& graph, State& state);

// Lets each layer take a transition. It follows the base's.
void run_layers(const StepContext& context, const ExpressionInputs& inputs, State& state);

bool has_valid_layers(const Graph& graph, const State& state);

}  // namespace surefoot
