#include "step/drive.hpp"

#include "math/quantise.hpp"
#include "step/goal.hpp"
#include "step/input.hpp"

namespace surefoot {
namespace {

bool has_headroom(const StepContext& context, const Drive& destination, const State& state) {
  const Body body = body_in(context, state);
  const float growth = destination.height.value_or(context.character.body.height) - body.height;
  const Position top = state.position + kUp * (body.height - body.radius);
  return growth <= 0 || is_vacant(context, state.tick, {top, growth, body.radius});
}

}  // namespace

Body body_in(const StepContext& context, const State& state) {
  Body body = context.character.body;
  body.height = height_in(context.character, state);
  return body;
}

Angle aim_of(const StepContext& context, const State& state) {
  const std::optional<Position> target = drive_of(context, state).facing == Facing::kTarget
                                             ? place_of(state.input.target, state.position)
                                             : std::nullopt;
  if (!target) {
    return state.input.look;
  }

  // Seen from the middle of the tick, a side-step is a chord of the circle. A tangent spirals out.
  const Vec3 half_step = metres_per_second(state.velocity) * (tick_seconds(context) / 2);
  const Vec3 offset = horizontal((*target - state.position) - half_step);
  return length(offset) < kLeastTargetDistance ? state.yaw : angle_from_radians(heading(offset));
}

Vec3 stick_of(const StepContext& context, const State& state, Angle yaw) {
  Input input = state.input;
  input.look = aim_of(context, state);
  return stick_vector(input, yaw);
}

bool may_enter(const StepContext& context, const GraphState& destination, const State& state) {
  const Drive& drive = destination.drive;
  if (destination.layer != 0) {
    return true;
  }
  return has_headroom(context, drive, state) &&
         (!drive.warp || !drive.warp->required ||
          goal_for(context, drive, state.input.target, state).set != 0);
}

void enter_drive(const StepContext& context, State& state) {
  const Drive& drive = drive_of(context, state);
  state.goal = goal_for(context, drive, state.input.target, state);
  if (drive.launch_speed > 0) {
    state.velocity.y = velocity_from_metres(kUp * drive.launch_speed).y;
    state.grounded = 0;
  }
}

}  // namespace surefoot
