#include <gtest/gtest.h>

#include "import/result.hpp"
#include "support/solo.hpp"

namespace surefoot::test {
namespace {

// To the left. It overshoots by about a quarter and comes back, if it `sways`.
SourceClip turning_take(std::string name, float degrees, bool sways = false) {
  return take(std::move(name), 1, [=](float fraction) {
    const float share = smoothstep(fraction) + (sways ? 0.6F * sine(kPi * fraction) : 0);
    return RootMotion{{}, degrees * kDegree * share};
  });
}

CharacterPtr turner(float degrees, std::string_view keys, bool sways = false) {
  return bake_takes(fmt::format(R"(clips.turn = {{ file = "takes" }}
                                   states.turn = {{ play = "turn", {} }})",
                                keys),
                    {turning_take("turn", degrees, sways)});
}

Input looking_left(float degrees) {
  return {.look = angle_from_radians(degrees * kDegree)};
}

float degrees_off(const Solo& solo, float degrees) {
  return wrap_angle(radians_from_angle(solo.state.yaw) - degrees * kDegree) / kDegree;
}

TEST(BentTurn, EndsFacingTheLookAtEveryRate) {
  for (const bool sways : {false, true}) {
    for (const float way : {1.0F, -1.0F}) {
      const CharacterPtr character = turner(way * 120, R"(turn_to = "look")", sways);
      for (const int rate : {20, 60, 128, 240}) {
        for (const float degrees : {65.0F, 120.0F, 170.0F, 230.0F}) {
          Solo solo(character, rate);
          solo.run(1.2, looking_left(way * degrees));
          EXPECT_NEAR(degrees_off(solo, way * degrees), 0, 0.02) << degrees << " at " << rate;
        }
      }
    }
  }
}

TEST(BentTurn, KeepsTheShapeOfTheAuthoredTurn) {
  Solo solo(turner(90, R"(turn_to = "look")"));
  solo.run(0.25, looking_left(135));
  EXPECT_NEAR(degrees_off(solo, 135 * smoothstep(0.25F)), 0, 0.05);
}

TEST(BentTurn, GoesNoFurtherThanItsLimits) {
  const CharacterPtr character = turner(90, R"(turn_to = "look", turn_scale = [0.8, 1.5])");
  for (const auto& [look, end] : {std::pair{170.0F, 135.0F}, {10.0F, 72.0F}, {-60.0F, 72.0F}}) {
    Solo solo(character);
    solo.run(1, looking_left(look));
    EXPECT_NEAR(degrees_off(solo, end), 0, 0.05) << look;
  }
}

TEST(BentTurn, FollowsAStickThatMovesAndPlaysAsAuthoredWithNone) {
  const CharacterPtr character = turner(90, R"(turn_to = "move")");
  Solo steered(character);
  steered.run(0.5, {.stick_right = -kFullStick});
  steered.run(0.5, {.stick_right = -100, .stick_forward = -50});
  EXPECT_NEAR(degrees_off(steered, 90 + arc_tangent(1, 2) / kDegree), 0, 0.05);

  Solo left_alone(character);
  left_alone.run(1, looking_left(150));
  EXPECT_NEAR(degrees_off(left_alone, 90), 0, 0.05);
}

TEST(BentTurn, ABlendOfTurnsKeepsTheWeightsThatItWasEnteredWith) {
  Solo solo(bake_takes(
      R"(
      clips.stand = { file = "takes", take = "stand", loop = true }
      clips.quarter = { file = "takes", take = "quarter" }
      clips.half = { file = "takes", take = "half" }
      parameters.left = { follows = "-look_angle", range = [0, 180] }
      blends.turn = { by = "left", points = [{ play = "quarter", at = 90 }, { play = "half", at = 170 }] }
      states.stand = { play = "stand" }
      states.turn = { play = "turn", hold = "left", turn_to = "look", turn_scale = [0.95, 1.05] }
      transitions = [{ from = "stand", to = "turn", when = "left > 60" }])",
      {straight_take("stand", 1, {}), turning_take("quarter", 90), turning_take("half", 170)}));
  solo.run(1.1, looking_left(150));
  EXPECT_NEAR(degrees_off(solo, 150), 0, 0.05);
}

}  // namespace
}  // namespace surefoot::test
