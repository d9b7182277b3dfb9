// The state machines on top of the base one.
#pragma once

#include "step/stages.hpp"

namespace surefoot {

void spawn_layers(const Graph& graph, State& state);

// Lets each layer take a transition. It follows the base's.
void run_layers(const StepContext& context, const ExpressionInputs& inputs, State& state);

bool has_valid_layers(const Graph& graph, const State& state);

}  // namespace surefoot
