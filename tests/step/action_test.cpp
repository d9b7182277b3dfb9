// The actions of the examples, as a player would feel them.
#include <gtest/gtest.h>

#include "lab/levels/shapes.hpp"
#include "support/files.hpp"
#include "support/solo.hpp"

namespace surefoot::test {
namespace {

bool jumps_after_a_ledge(const CharacterPtr& character, int ticks_in_the_air) {
  Shapes shapes;
  shapes.floor({-5, 0, -5}, {5, 0, 3});
  const std::unique_ptr<World> world = make_triangle_world(shapes.triangles);
  Solo solo(character, 60, 0, *world);
  for (int tick = 0; tick < 300 && solo.state.air_ticks < ticks_in_the_air; ++tick) {
    solo.tick(kForwardStick);
  }
  EXPECT_EQ(solo.state.air_ticks, ticks_in_the_air);

  solo.tick(solo.press("jump", kForwardStick));
  return solo.doing() == "jump" && solo.state.velocity.y > 0;
}

void expect_a_forgiving_jump(const CharacterPtr& character) {
  EXPECT_TRUE(jumps_after_a_ledge(character, 5));
  EXPECT_FALSE(jumps_after_a_ledge(character, 7));

  // At 6 m/s against 20 m/s^2 it lands after 36 ticks. Only a press shortly before that counts.
  for (const int again : {3, 33}) {
    Solo solo(character);
    for (int tick = 0; tick < 45; ++tick) {
      solo.tick(tick == 0 || tick == again ? solo.press("jump") : Input{});
    }
    EXPECT_EQ(solo.state.grounded, again == 33 ? 0 : 1);
  }
}

TEST(Actions, AJumpCanBePressedJustAfterALedgeOrJustBeforeLanding) {
  expect_a_forgiving_jump(mannequin());
}

TEST(Actions, AJumpIsAsForgivingOnRealClips) {
  SKIP_WITHOUT_DATA();
  expect_a_forgiving_jump(quaternius());
}

TEST(Actions, AJumpCancelsOnlyTheRecoveryOfAnAttack) {
  // The window opens at 0.7 s, and a press waits 8 ticks.
  for (const int pressed : {33, 34}) {
    Solo solo(mannequin());
    solo.tick(solo.press("attack"));
    for (int tick = 1; tick <= 42; ++tick) {
      solo.tick(tick == pressed ? solo.press("jump") : Input{});
    }
    EXPECT_EQ(solo.doing(), pressed == 34 ? "jump" : "attack");
  }
}

TEST(Actions, StaminaAllowsTwoDashesInARowAndAThirdAfterARest) {
  Solo solo(mannequin());
  const auto dashes = [&] {
    solo.tick(solo.press("dash"));
    const bool dashing = solo.doing() == "dash";
    solo.run(1);
    return dashing;
  };
  EXPECT_TRUE(dashes());
  EXPECT_TRUE(dashes());
  EXPECT_FALSE(dashes());
  EXPECT_TRUE(dashes());
}

}  // namespace
}  // namespace surefoot::test
