// What a state's drive asks of the character as it enters.
#pragma once

#include "step/stages.hpp"

namespace surefoot {

// False if there is no room for the state's capsule, or its warp has no fit target.
bool may_enter(const StepContext& context, const GraphState& destination, const State& state);

// `state` has just switched.
void enter_drive(const StepContext& context, State& state);

}  // namespace surefoot
