#include "step/layers.hpp"

namespace surefoot {

void spawn_layers(const Graph& /*graph*/, State& /*state*/) {}

void run_layers(const StepContext& /*context*/, const ExpressionInputs& /*inputs*/,
                State& /*state*/) {}

bool has_valid_layers(const Graph& /*graph*/, const State& /*state*/) {
  return true;
}

}  // namespace surefoot
