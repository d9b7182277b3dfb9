// Where the feet are in their steps, and how starts, stops and turns fit them.
#pragma once

#include "step/stages.hpp"

namespace surefoot {

// Sets the variables about the feet.
void read_stride(const StepContext& context, const State& state, ExpressionInputs& inputs);

// Where `transition` enters its destination's motion, from `state`.
Phase phase_on_entry(const StepContext& context, const Transition& transition, const State& state);

// The tick's root motion, with its turn bent to end where the state asks.
RootMotion with_bent_turn(const StepContext& context, const Played& played, const State& state,
                          RootMotion root);

}  // namespace surefoot
