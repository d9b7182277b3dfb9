#include "lab/split.hpp"

#include "math/quantise.hpp"
#include "step/blows.hpp"
#include "step/drive.hpp"
#include "step/stages.hpp"
#include "step/warp.hpp"

namespace surefoot {
namespace {

constexpr float kDeadZone = 0.02F;

// In the character's frame. Length and direction blend apart, as they do on the client.
Vec3 mean_travel(const Played& played) {
  float metres = 0;
  Vec3 direction;
  for (const auto& [clip, weight] : played.blend.clips()) {
    const double seconds =
        played.blend.time_in(*clip, played.to) - played.blend.time_in(*clip, played.from);
    const Vec3 travel = mean_velocity(*clip) * static_cast<float>(seconds);
    metres += length(travel) * weight;
    direction += travel * weight;
  }
  return normalised(direction) * metres;
}

}  // namespace

State KinematicStepper::advance(const StepContext& context, const State& state, const Input& input,
                                const Effects& effects, StepTrace& trace) const {
  if (is_frozen(state, effects)) {
    return frozen_step(context, state, input, effects, trace);
  }

  State next = state;
  const ExpressionInputs inputs = begin_tick(context, input, effects, next);
  trace.input = {input, effects};

  const std::optional<std::uint16_t> transition = run_machine(context, inputs, next);
  trace.machine = trace_machine(transition, next);

  const Played played = run_blend(context, inputs, next);
  trace.blend = trace_blend(context, played, next);

  // The root stage still turns the character. What the stick or a target drives needs no root
  // curve to speak of, so a kinematic server would do the same.
  Vec3 wanted = run_root(context, played, next);
  const Steering& steering = drive_of(context, next).steering;
  const bool is_steered = next.grounded != 0 ? steering.drives() : steering.air_control > 0;
  if (!is_steered && !is_warped(context, next)) {
    wanted = turned(mean_travel(played), radians_from_angle(next.yaw));
  }
  trace.root = trace_root(context, wanted, next);

  const MoveResult move = run_mover(context, wanted, effects.neighbours, next);
  trace.move = trace_move(move);

  end_tick(context, move, next);
  return next;
}

bool TolerantStepper::agrees(const State& predicted, const State& authoritative) const {
  return predicted.state == authoritative.state &&
         length(predicted.position - authoritative.position) <= kDeadZone;
}

}  // namespace surefoot
