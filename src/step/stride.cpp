#include "step/stride.hpp"

#include "math/quantise.hpp"

namespace surefoot {

void read_stride(const StepContext& /*context*/, const State& /*state*/,
                 ExpressionInputs& /*inputs*/) {}

Phase phase_on_entry(const StepContext& context, const Transition& transition, const State& state) {
  const Graph& graph = context.character.graph;
  if (transition.entry.start) {
    return static_cast<Phase>(
        floor_to_int(static_cast<double>(*transition.entry.start) * kWholePhase));
  }

  const std::uint32_t from_steps = graph.states[state.state].steps;
  const std::uint32_t to_steps = graph.states[transition.to].steps;
  if (from_steps == 0 || to_steps == 0) {
    return 0;
  }

  // The same point of a stride, which is two steps.
  return state.phase % kWholePhase * from_steps % (2 * kWholePhase) / to_steps;
}

RootMotion with_bent_turn(const StepContext& /*context*/, const Played& /*played*/,
                          const State& /*state*/, RootMotion root) {
  return root;
}

}  // namespace surefoot
