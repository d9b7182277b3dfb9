#include "surefoot/step.hpp"

#include "crowd.hpp"
#include "lab/levels.hpp"
#include "math/quantise.hpp"
#include "math/random.hpp"
#include "measures.hpp"
#include "race.hpp"

namespace surefoot::bench {
namespace {

constexpr int kTicksPerLap = static_cast<int>(kTurn / kTurnPerTick);

// A repetition is a lap, or this many steps if a crowd's lap has more.
constexpr int kStepsPerRepetition = 15'000;

// The clock stops this often to check where everyone is.
constexpr int kTicksPerCheck = 60;

// Keeps every circle on the terrain, which reaches 64 m.
constexpr float kFarthestStart = 42;

// Surefoot covers its 4 m/s along the ground, which is a little less as seen from above.
constexpr float kStrayShare = 0.03F;
constexpr float kStrayMetres = 0.15F;

class SurefootCrowd final : public Crowd {
 public:
  SurefootCrowd(const StepContext& context, std::vector<Circle> circles)
      : context_(context), circles_(std::move(circles)) {}

  void restart() override {
    states_.clear();
    for (const Circle& circle : circles_) {
      const Position start = Position{} + circle.start;
      State state = spawn_state(context_, {}, start, angle_from_radians(circle.first_heading));

      // A run-up of its own length puts each at speed, and out of step with the others.
      const int run_up = kTickRate + static_cast<int>(states_.size() % kTickRate);
      for (int tick = 0; tick < run_up; ++tick) {
        state = step(context_, state, input(circle, 0));
        state.position = start;
      }
      states_.push_back(state);
    }
  }

  void tick(int tick) override {
    for (std::size_t index = 0; index < states_.size(); ++index) {
      states_[index] = step(context_, states_[index], input(circles_[index], tick));
    }
  }

  Vec3 feet(std::size_t index) const override { return states_[index].position - Position{}; }

 private:
  static Input input(const Circle& circle, int tick) {
    return {.stick_forward = kFullStick, .look = angle_from_radians(circle.heading(tick))};
  }

  StepContext context_;
  std::vector<Circle> circles_;
  std::vector<State> states_;
};

// NaN if `place` is off the terrain.
float ground_height(const World& world, Vec3 place) {
  constexpr float kAboveAll = 10;
  const auto hit = world.cast_down(Position{} + Vec3{place.x, kAboveAll, place.z}, 2 * kAboveAll);
  return hit ? kAboveAll - hit->distance : NAN;
}

std::vector<Circle> scatter_circles(const World& world, int count) {
  Random random(1);
  std::vector<Circle> circles(count);
  for (Circle& circle : circles) {
    circle.start.x = random.between(-kFarthestStart, kFarthestStart);
    circle.start.z = random.between(-kFarthestStart, kFarthestStart);
    circle.start.y = ground_height(world, circle.start);
    circle.first_heading = random.between(-kPi, kPi);
  }
  return circles;
}

// Walks one crowd round and round, a repetition at a time.
struct Laps {
  const char* name;
  Crowd& crowd;
  const World& world;
  const std::vector<Circle>& circles;
  int tick = kTicksPerLap;

  Result<void> check() const {
    const float walked = kSpeed * static_cast<float>(tick) / kTickRate;
    for (std::size_t index = 0; index < circles.size(); ++index) {
      const Circle& circle = circles[index];
      const Vec3 spoke = kLeft * kCircleRadius;
      const Vec3 ideal =
          circle.start + turned(spoke, circle.heading(0)) - turned(spoke, circle.heading(tick));

      const Vec3 feet = crowd.feet(index);
      const float astray = length(horizontal(feet - ideal));
      const float above = feet.y - ground_height(world, feet);
      if (!(astray < kStrayMetres + kStrayShare * walked && std::abs(above) < kStrayMetres)) {
        return fail(
            "{}: after {:.1f} m, character {} is {:.2f} m from its place on the circle and {:.2f} "
            "m above the ground, so the times cannot be compared",
            name, walked, index, astray, above);
      }
    }
    return {};
  }

  Result<double> operator()() {
    const int count = static_cast<int>(circles.size());
    const int ticks = std::clamp(kStepsPerRepetition / count, 1, kTicksPerLap);
    if (tick + ticks > kTicksPerLap) {
      crowd.restart();
      tick = 0;
    }

    double seconds = 0;
    for (const int end = tick + ticks; tick < end;) {
      const int pause = std::min(tick + kTicksPerCheck, end);
      seconds += seconds_taken([&] {
        for (; tick < pause; ++tick) {
          crowd.tick(tick);
        }
      });
      if (const auto checked = check(); !checked) {
        return error_of(checked);
      }
    }
    return seconds / (ticks * count);
  }
};

}  // namespace

Result<StepTimes> measure_step(const Character& character, int characters, int repetitions) {
  const std::vector<Triangle> terrain = benchmark_terrain();
  const auto world = make_triangle_world(terrain);
  const std::vector<Circle> circles = scatter_circles(*world, characters);

  SurefootCrowd ours({character, *world, kTickRate}, circles);
  const auto theirs = make_bullet_crowd(terrain, character.body, circles);
  const auto times =
      race({Laps{"Surefoot", ours, *world, circles}, Laps{"Bullet", *theirs, *world, circles}},
           repetitions);
  if (!times) {
    return error_of(times);
  }
  return StepTimes{characters, (*times)[0], (*times)[1]};
}

}  // namespace surefoot::bench
