#include "step/trace.hpp"

#include "math/vector.hpp"
#include "step/stages.hpp"

namespace surefoot {

MachineTrace trace_machine(std::optional<std::uint16_t> transition, const State& state) {
  MachineTrace trace{.state = state.state,
                     .entered = state.entered,
                     .goal = state.goal,
                     .layer_states = state.layer_states,
                     .layer_entered = state.layer_entered,
                     .presses = state.presses,
                     .values = state.values};
  if (transition) {
    trace.transition = *transition;
    trace.entry_phase = state.phase;
    trace.carry = state.carry;
    trace.vertical_speed = state.velocity.y;
  }
  return trace;
}

BlendTrace trace_blend(const StepContext& context, const Played& played, const State& state) {
  BlendTrace trace{.parameters = state.parameters,
                   .phase = state.phase,
                   .record_count = state.record_count,
                   .records = state.records};
  for (const auto& [clip, weight] : played.blend.clips()) {
    const auto index = static_cast<std::uint16_t>(clip - context.character.clips.data());
    trace.clips[trace.clip_count++] = {index, weight};
  }
  return trace;
}

RootTrace trace_root(const StepContext& context, Vec3 wanted, const State& state) {
  return {wanted * static_cast<float>(context.tick_rate), wanted, state.yaw};
}

MoveTrace trace_move(const MoveResult& move) {
  return {move.displacement, move.velocity, move.blocked, move.grounded};
}

}  // namespace surefoot
