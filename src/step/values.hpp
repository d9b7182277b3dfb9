// A game's own numbers: what transitions, time and the game's rules do to them.
#pragma once

#include "step/stages.hpp"

namespace surefoot {

void spawn_values(const Triggers& triggers, State& state);

bool can_afford(const Triggers& triggers, const Gate& gate, const State& state);

// Spends, and then sets.
void pay(const Triggers& triggers, const Gate& gate, const ExpressionInputs& inputs, State& state);

// A tick of each value's rate, and then the game's rules.
void run_values(const StepContext& context, const ExpressionInputs& inputs, State& state);

}  // namespace surefoot
