#include "math/quantise.hpp"
#include "step/records.hpp"
#include "step/stages.hpp"

namespace surefoot {
namespace {

Phase entry_phase(const Graph& graph, const Transition& transition, const State& state) {
  if (transition.start) {
    return static_cast<Phase>(floor_to_int(static_cast<double>(*transition.start) * kWholePhase));
  }

  const std::uint32_t from_steps = graph.states[state.state].steps;
  const std::uint32_t to_steps = graph.states[transition.to].steps;
  if (from_steps == 0 || to_steps == 0) {
    return 0;
  }

  // The same point of a stride, which is two steps.
  return state.phase % kWholePhase * from_steps % (2 * kWholePhase) / to_steps;
}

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
  const Phase phase = entry_phase(graph, transition, state);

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

  const float launch_speed = graph.states[transition.to].launch_speed;
  if (launch_speed > 0) {
    state.velocity.y = velocity_from_metres(kUp * launch_speed).y;
    state.grounded = 0;
  }
}

}  // namespace

std::optional<std::uint16_t> run_machine(const StepContext& context, const ExpressionInputs& inputs,
                                         State& state) {
  const Graph& graph = context.character.graph;
  for (const std::uint16_t index : graph.states[state.state].transitions) {
    if (evaluate(graph.transitions[index].condition, inputs) != 0) {
      take(context, index, state);
      return index;
    }
  }
  return std::nullopt;
}

}  // namespace surefoot
