#pragma once

#include <algorithm>

#include "step/stages.hpp"

namespace surefoot {

// What the base's state multiplies its pace by on this tick. A motion never plays backwards.
inline float playback_rate(const StepContext& context, const ExpressionInputs& inputs,
                           const State& state) {
  constexpr float kFastest = 100;
  const Expression& factor = context.character.graph.states[state.state].rate_factor;
  return factor.empty() ? 1 : std::clamp(evaluate(factor, inputs), 0.0F, kFastest);
}

}  // namespace surefoot
