#include "lab/split.hpp"

#include "math/quantise.hpp"
#include "step/input.hpp"
#include "step/stages.hpp"

namespace surefoot {
namespace {

constexpr float kDeadZone = 0.02F;

struct MeanMotion {
  float speed = 0;
  Vec3 direction;  // in the character's frame
};

MeanMotion mean_motion(const Played& played, float seconds) {
  MeanMotion mean;
  for (const auto& [clip, weight] : played.blend.clips()) {
    const double clip_seconds =
        played.blend.time_in(*clip, played.to) - played.blend.time_in(*clip, played.from);
    const Vec3 velocity = mean_velocity(*clip) * (static_cast<float>(clip_seconds) / seconds);
    mean.speed += length(velocity) * weight;
    mean.direction += velocity * weight;
  }
  mean.direction = normalised(mean.direction);
  return mean;
}

// The easing that the character's author gave to the blend that this state plays.
float half_life_of(const Graph& graph, const GraphState& state) {
  const Motion& motion = graph.motions[state.motion];
  return motion.kind == Motion::Kind::kClip ? 0 : graph.parameters[motion.parameters[0]].half_life;
}

Vec3 kinematic_velocity(const StepContext& context, const Played& played, const State& state) {
  const Graph& graph = context.character.graph;
  const GraphState& current = graph.states[state.state];
  const float seconds = tick_seconds(context);
  const MeanMotion mean = mean_motion(played, seconds);
  const Vec3 along_clips = turned(mean.direction, radians_from_angle(state.yaw));
  const float half_life = half_life_of(graph, current);
  if (!current.loops || current.facing == Facing::kMove || half_life <= 0) {
    return along_clips * mean.speed;
  }

  const Vec3 wanted = normalised(stick_vector(state.input), along_clips) * mean.speed;
  const Vec3 before = horizontal(metres_per_second(state.velocity));
  return normalised(mix(wanted, before, halved(seconds / half_life))) * mean.speed;
}

}  // namespace

State KinematicStepper::advance(const StepContext& context, const State& state, const Input& input,
                                const Effects& effects) const {
  State next = state;
  const ExpressionInputs inputs = begin_tick(context, input, effects, next);
  run_machine(context, inputs, next);
  const Played played = run_blend(context, inputs, next);

  // The root stage still turns the character; only its translation is replaced.
  run_root(context, played, next);
  const Vec3 wanted = kinematic_velocity(context, played, next) * tick_seconds(context);

  end_tick(context, run_mover(context, wanted, next), next);
  return next;
}

bool TolerantStepper::agrees(const State& predicted, const State& authoritative) const {
  return predicted.state == authoritative.state &&
         length(predicted.position - authoritative.position) <= kDeadZone;
}

}  // namespace surefoot
