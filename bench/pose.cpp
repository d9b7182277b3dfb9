#include <benchmark/benchmark.h>

#include <cstring>

#include "crowd.hpp"
#include "lab/levels.hpp"
#include "math/random.hpp"
#include "math/rotation.hpp"
#include "measures.hpp"
#include "pose/evaluator.hpp"
#include "race.hpp"
#include "surefoot/step.hpp"

namespace surefoot::bench {
namespace {

// Enough poses that a repetition takes milliseconds.
constexpr int kPoses = 2000;

// Successive ticks of a character whose stick moves to a new place twice a second, so that its
// blend is seldom at rest on one clip.
std::vector<State> moving_states(const Character& character) {
  Warnings warnings;
  const Level level = open_level("flat", warnings).value();
  const StepContext context{character, *level.world, kTickRate};

  Random random(1);
  Input input;
  State state = spawn_state(context, {}, {}, 0);
  std::vector<State> states;
  for (int tick = 0; tick < kPoses; ++tick) {
    if (tick % (kTickRate / 2) == 0) {
      const float tilt = random.between(0.3F, 1) * kFullStick;
      const Vec3 stick = turned(kForward * tilt, random.between(-kPi, kPi));
      input = {static_cast<std::int8_t>(stick.x), static_cast<std::int8_t>(stick.z)};
    }
    state = step(context, state, input);
    states.push_back(state);
  }
  return states;
}

// Does what Poser::pose does, on a choice of kernels.
struct Posing {
  Posing(const Character& posed, const PoseKernels& kernels)
      : character(posed), evaluator(posed, kTickRate, kernels), joints(joint_names(posed).size()) {}

  void pose(const State& state) {
    evaluator.evaluate(instant_after(character, state, 0.5F, kTickRate), joints);
    to_model_space(joint_parents(character), joints);
  }

  const Character& character;
  Evaluator evaluator;
  std::vector<Transform> joints;
};

Contender contender(Posing& posing, const std::vector<State>& states) {
  return [&] {
    const double seconds = seconds_taken([&] {
      for (const State& state : states) {
        posing.pose(state);
        benchmark::DoNotOptimize(posing.joints.data());
      }
    });
    return seconds / kPoses;
  };
}

}  // namespace

Result<PoseTimes> measure_pose(const Character& character, int repetitions) {
  const std::vector<State> states = moving_states(character);
  Posing simd(character, best_kernels());
  Posing scalar(character, *supported_kernels().back());

  for (const State& state : states) {
    simd.pose(state);
    scalar.pose(state);
    const auto bytes = std::as_bytes(std::span(simd.joints));
    if (std::memcmp(bytes.data(), std::as_bytes(std::span(scalar.joints)).data(), bytes.size()) !=
        0) {
      return fail("{}: the {} and scalar poses differ at tick {}, so the times cannot be compared",
                  character.name, best_kernels().name, state.tick.value);
    }
  }

  const auto times = race({contender(simd, states), contender(scalar, states)}, repetitions);
  if (!times) {
    return error_of(times);
  }
  return PoseTimes{character.name, simd.joints.size(), best_kernels().name, (*times)[0],
                   (*times)[1]};
}

}  // namespace surefoot::bench
