// The mover's stage: what gravity and shoves add to the wanted move, and the rounding after it.
#include "math/quantise.hpp"
#include "step/input.hpp"
#include "step/records.hpp"
#include "step/stages.hpp"

namespace surefoot {
namespace {

std::int16_t dithered_speed(float speed, std::uint32_t clock) {
  return saturate_to_16_bits(round_dithered(speed * kVelocityUnitsPerMetre, clock, Dither::kRate));
}

// Slows the shove by friction, and returns how far it carries in this tick.
Vec3 spend_push(const StepContext& context, State& state) {
  if (state.push[0] == 0 && state.push[1] == 0) {
    return {};
  }

  const float seconds = tick_seconds(context);
  const Vec3 before = metres_per_second({state.push[0], 0, state.push[1]});
  const Vec3 after = before - clamp_length(before, context.character.body.friction * seconds);
  state.push = {dithered_speed(after.x, state.clock), dithered_speed(after.z, state.clock)};
  return (before + after) * (seconds / 2);
}

}  // namespace

MoveResult run_mover(const StepContext& context, Vec3 wanted, State& state) {
  const Body& body = context.character.body;
  MoveRequest request{.from = state.position,
                      .intent = normalised(stick_vector(state.input)),
                      .seconds = tick_seconds(context),
                      .grounded = state.grounded != 0,
                      .query = query_at(context, state.tick + 1),
                      .platform = state.platform};

  if (request.grounded) {
    request.displacement = horizontal(wanted) + spend_push(context, state);
  } else {
    // The mean of both ends' velocities gives the same arc at every tick rate.
    const Vec3 before = metres_per_second(state.velocity);
    request.velocity = before;
    request.velocity.y = std::max(before.y - body.gravity * request.seconds, -body.max_fall_speed);
    request.displacement = (before + request.velocity) * (request.seconds / 2);
    state.push = {};
  }
  return move_capsule(body, context.world, request);
}

void end_tick(const StepContext& context, const MoveResult& move, State& state) {
  const Vec3 units = move.displacement * kPositionUnitsPerMetre;
  Position& position = state.position;
  position.x = within_world(position.x + round_dithered(units.x, state.clock, Dither::kDistance));
  position.z = within_world(position.z + round_dithered(units.z, state.clock, Dither::kDistance));
  state.velocity = velocity_from_metres(move.velocity);

  // On the ground the height is found anew each tick; only in the air is it a sum.
  if (move.grounded) {
    position.y = within_world(position.y + round_to_int(units.y));
  } else {
    position.y = within_world(position.y + round_dithered(units.y, state.clock, Dither::kDistance));
    state.velocity.y = dithered_speed(move.velocity.y, state.clock);
  }

  state.yaw = static_cast<Angle>(state.yaw + move.turn);
  state.platform = move.platform;
  state.grounded = move.grounded ? 1 : 0;
  state.air_ticks =
      move.grounded ? 0 : static_cast<std::uint8_t>(std::min(state.air_ticks + 1, UINT8_MAX));
  state.blocked = static_cast<std::uint8_t>(round_to_int(saturate(move.blocked) * UINT8_MAX));

  state.tick = state.tick + 1;
  ++state.clock;
  drop_finished_records(context.character.graph, context.tick_rate, state);
}

}  // namespace surefoot
