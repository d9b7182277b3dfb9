#include "step/machine.hpp"

#include "math/quantise.hpp"
#include "step/drive.hpp"
#include "step/layers.hpp"
#include "step/records.hpp"
#include "step/stride.hpp"

namespace surefoot {
namespace {

// What the root was doing, less any shove, as a level velocity in the character's frame.
std::array<std::int16_t, 2> velocity_to_carry(const State& state) {
  const Vec3 push = metres_per_second({state.push[0], 0, state.push[1]});
  const Vec3 velocity = metres_per_second(state.velocity);
  Vec3 level = horizontal(velocity);
  if (state.grounded != 0 && state.velocity.y != 0) {
    level = normalised(level) * length(velocity);
  }

  const Velocity own = velocity_from_metres(turned(level - push, -radians_from_angle(state.yaw)));
  return {own.x, own.z};
}

void take(const StepContext& context, std::uint16_t index, State& state) {
  const Graph& graph = context.character.graph;
  const Transition& transition = graph.transitions[index];
  const Phase phase = phase_on_entry(context, transition, state);

  state.carry = {};
  if (transition.seconds > 0) {
    add_record(graph, index, phase, context.tick_rate, state);
    if (transition.carries) {
      state.carry = velocity_to_carry(state);
    }
  }

  state.state = transition.to;
  state.entered = state.clock;
  state.phase = phase;
  enter_drive(context, state);
}

}  // namespace

std::optional<std::uint16_t> choose_transition(const StepContext& context, std::uint8_t from,
                                               const ExpressionInputs& inputs, State& state) {
  const Graph& graph = context.character.graph;
  for (const std::uint16_t index : graph.states[from].transitions) {
    const Transition& transition = graph.transitions[index];
    if (evaluate(transition.condition, inputs) != 0 &&
        may_enter(context, graph.states[transition.to], state)) {
      return index;
    }
  }
  return std::nullopt;
}

std::optional<std::uint16_t> run_machine(const StepContext& context, const ExpressionInputs& inputs,
                                         State& state) {
  const std::optional<std::uint16_t> transition =
      choose_transition(context, state.state, inputs, state);
  if (transition) {
    take(context, *transition, state);
  }
  run_layers(context, inputs, state);
  if (context.rules != nullptr) {
    state.values = context.rules->update(context, state);
  }
  return transition;
}

}  // namespace surefoot
