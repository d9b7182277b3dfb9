#include "step/drive.hpp"

#include "math/quantise.hpp"

namespace surefoot {

bool may_enter(const StepContext& /*context*/, const GraphState& /*destination*/,
               const State& /*state*/) {
  return true;
}

void enter_drive(const StepContext& context, State& state) {
  const Drive& drive = context.character.graph.states[state.state].drive;
  if (drive.launch_speed > 0) {
    state.velocity.y = velocity_from_metres(kUp * drive.launch_speed).y;
    state.grounded = 0;
  }
}

}  // namespace surefoot
