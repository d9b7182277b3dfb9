#include <fmt/core.h>

#include "examples.hpp"

namespace surefoot::test {
namespace {

constexpr Input kBackStick{.stick_forward = -kFullStick};
constexpr Input kRightStick{.stick_right = kFullStick};

// The button switches between a steered loop with `keys` and one that root motion drives. Both
// play a clip of 2 m a second.
CharacterPtr steered_walker(std::string_view keys) {
  return bake_takes(fmt::format(R"~(
    inputs.buttons = ["switch"]
    clips.walk = {{ file = "takes", loop = true }}
    states.steered = {{ play = "walk", {} }}
    states.rooted = {{ play = "walk" }}
    transitions = [
      {{ from = "steered", to = "rooted", when = "pressed(switch)", blend = 0.5 }},
      {{ from = "rooted", to = "steered", when = "pressed(switch)", blend = 0.5 }},
    ])~",
                                keys),
                    {straight_take("walk", 1, kForward * 2)});
}

const CharacterPtr& five_metres_a_second() {
  static const CharacterPtr character =
      steered_walker(R"(drive = "input", top_speed = 5, acceleration = 5, braking = 10)");
  return character;
}

double passes_of(const Solo& solo) {
  return static_cast<double>(solo.state.phase) / kWholePhase;
}

Effects shoved_by(Vec3 velocity) {
  return {.knockback = velocity_from_metres(velocity)};
}

TEST(Steering, SpeedsUpAndBrakesAtItsRatesAtAnyTickRate) {
  for (const int rate : {20, 60, 240}) {
    Solo solo(five_metres_a_second(), rate);
    solo.run(0.6, kForwardStick);
    EXPECT_NEAR(velocity_of(solo).z, 3, 0.03) << rate;
    solo.run(1, kForwardStick);
    EXPECT_EQ(velocity_of(solo).z, 5) << rate;
    solo.run(0.3);
    EXPECT_NEAR(velocity_of(solo).z, 2, 0.03) << rate;

    solo.run(0.3);
    const Position rest = solo.state.position;
    solo.run(1);
    EXPECT_EQ(solo.state.position, rest) << rate;
  }
}

TEST(Steering, TheShooterReversesWithinATenthOfASecond) {
  for (const int rate : {30, 60, 240}) {
    Solo solo(shooter_example(), rate);
    solo.run(1, kForwardStick);
    ASSERT_EQ(velocity_of(solo).z, 4);

    // 4 m/s at 100 m/s^2, and then 3 m/s at 80: 40 and 78 ms.
    solo.run(0.06, kBackStick);
    EXPECT_LT(velocity_of(solo).z, -1) << rate;
    solo.run(0.03, kBackStick);
    EXPECT_EQ(velocity_of(solo).z, -3) << rate;
  }
}

TEST(Steering, ThePhaseFollowsTheDistanceCovered) {
  Solo solo(five_metres_a_second());
  solo.run(2, kForwardStick);
  solo.run(1, {.stick_forward = 30});
  solo.run(1);
  EXPECT_GT(solo.position().z, 9);
  EXPECT_NEAR(passes_of(solo) * 2, solo.position().z, 0.005);
}

TEST(Steering, ARateScalesRootMotionButNotAStrideThatFollowsTheStick) {
  Solo rooted(steered_walker(R"(rate = "1 + stick")"));
  rooted.run(1, kForwardStick);
  EXPECT_NEAR(rooted.position().z, 2 * 2, 0.005);

  Solo steered(steered_walker(R"(rate = "1 + stick", drive = "input", top_speed = 3)"));
  steered.run(1, kForwardStick);
  EXPECT_NEAR(passes_of(steered) * 2, steered.position().z, 0.005);
}

TEST(Steering, KeepsItsSpeedAndItsStrideAlongASlope) {
  const auto world = incline(30);
  Solo solo(five_metres_a_second(), 60, 0, *world);
  solo.run(3, kForwardStick);
  EXPECT_NEAR(length(velocity_of(solo)), 5, 0.02);
  EXPECT_NEAR(passes_of(solo) * 2, length(solo.position()), 0.02);
}

TEST(Steering, AWallStopsTheLegsAndIsSlidAlong) {
  const auto world = floor_with({{{-50, 0, 1}, {50, 3, 2}}});
  Solo solo(five_metres_a_second(), 60, 0, *world);
  solo.run(1, kForwardStick);
  const Phase stopped = solo.state.phase;
  solo.run(1, kForwardStick);
  EXPECT_EQ(solo.state.phase, stopped);

  solo.run(4, {.stick_right = kFullStick, .stick_forward = kFullStick});
  EXPECT_NEAR(velocity_of(solo).x, -5 / std::sqrt(2.0), 0.1);
}

TEST(Steering, AShoveCarriesAsFarAsFrictionSaysHoweverHardItBrakes) {
  for (const CharacterPtr& character : {shooter_example(), five_metres_a_second()}) {
    Solo solo(character);
    solo.tick({}, shoved_by({6, 0, 0}));
    solo.run(1);
    EXPECT_NEAR(solo.position().x, 6 * 6 / (2 * 15.0), 0.01);
  }
}

TEST(Steering, AShoveIntoAWallDoesNotBounce) {
  const auto world = floor_with({{{-50, 0, 0.5F}, {50, 3, 2}}});
  Solo solo(five_metres_a_second(), 60, 0, *world);
  solo.tick({}, shoved_by({0, 0, 10}));
  solo.run(1);
  EXPECT_NEAR(solo.position().z, 0.5 - 0.3, 0.01);
}

TEST(Steering, DrivesOneAxisWhileRootMotionDrivesTheOther) {
  Solo veering(steered_walker(R"(drive.right = "input", top_speed = 1, acceleration = 1000)"));
  veering.run(2, kRightStick);
  veering.run(1, kBackStick);
  EXPECT_LT(distance(veering.position(), {-2, 0, 6}), 0.005);

  Solo pacing(steered_walker(R"(drive.forward = "input", top_speed = 1, acceleration = 1000)"));
  pacing.run(2, kRightStick);
  pacing.run(1, kForwardStick);
  EXPECT_LT(distance(pacing.position(), {0, 0, 1}), 0.005);
}

TEST(Steering, TheVelocityIsContinuousToRootMotionAndBack) {
  Solo solo(five_metres_a_second());
  solo.run(2, kForwardStick);
  for (const float settles_at : {2.0F, 5.0F}) {
    for (int tick = 0; tick < 60; ++tick) {
      const float before = velocity_of(solo).z;
      solo.tick(tick == 0 ? solo.press("switch", kForwardStick) : kForwardStick);
      EXPECT_NEAR(velocity_of(solo).z, before, 0.25);
    }
    EXPECT_NEAR(velocity_of(solo).z, settles_at, 0.01);
  }
}

TEST(AirControl, AddsToMomentumUpToTheTopSpeed) {
  Solo solo(shooter_example());
  solo.tick(solo.press("jump"));
  solo.run(0.25, kForwardStick);
  EXPECT_NEAR(velocity_of(solo).z, 12 * 0.25, 0.02);
  solo.run(0.2, kForwardStick);
  EXPECT_NEAR(velocity_of(solo).z, 4, 0.01);
  solo.run(0.1);
  ASSERT_EQ(solo.state.grounded, 0);
  EXPECT_NEAR(velocity_of(solo).z, 4, 0.01);
}

TEST(AirControl, TakesAKnockbackOnlyAtItsOwnRate) {
  for (const auto& [input, left] : {std::pair{kForwardStick, 10.0}, {kBackStick, 10 - 12 * 0.25}}) {
    Solo solo(shooter_example());
    solo.tick({}, shoved_by({0, 8, 10}));
    solo.run(0.25, input);
    EXPECT_NEAR(velocity_of(solo).z, left, 0.02);
  }
}

TEST(AirControl, AStateScalesGravity) {
  Solo solo(steered_walker("gravity = 0.5"));
  solo.tick({}, shoved_by({0, 5, 0}));
  solo.run(0.5 - 1.0 / 60);
  EXPECT_NEAR(solo.position().y, 5 * 5 / (2 * 10.0), 0.01);
}

// Runs off a ledge 20 m high, and falls for `seconds`.
void run_off(Solo& solo, double seconds) {
  solo.tick({}, {.destination = Position{} + kUp * 20, .teleport = 1});
  while (solo.state.grounded != 0) {
    solo.tick(kForwardStick);
  }
  solo.run(seconds, kForwardStick);
}

TEST(CoyoteTime, AllowsOneJumpJustAfterALedge) {
  const auto world = floor_with({{{-1, 0, -1}, {1, 20, 1}}});
  Solo solo(shooter_example(), 60, 0, *world);
  run_off(solo, 0.05);
  solo.tick(solo.press("jump"));
  EXPECT_NEAR(velocity_of(solo).y, 6 - 20 / 60.0, 0.01);

  for (int tick = 0; tick < 60; ++tick) {
    const float before = velocity_of(solo).y;
    solo.tick(tick % 2 == 0 ? Input{} : solo.press("jump"));
    EXPECT_LT(velocity_of(solo).y, before);
  }
}

TEST(CoyoteTime, RunsOut) {
  const auto world = floor_with({{{-1, 0, -1}, {1, 20, 1}}});
  Solo solo(shooter_example(), 60, 0, *world);
  run_off(solo, 0.12);
  solo.tick(solo.press("jump"));
  EXPECT_LT(velocity_of(solo).y, 0);
}

TEST(Crouching, PassesUnderALowRoofAndStandsOnlyOnceClear) {
  const auto world = floor_with({{{-5, 1.5F, 1}, {5, 3, 3}}});
  Solo solo(shooter_example(), 60, 0, *world);
  solo.run(1, kForwardStick);
  EXPECT_LT(solo.position().z, 1);

  solo.run(1, solo.press("crouch", kForwardStick));
  solo.run(0.2);
  solo.tick(solo.press("jump"));
  EXPECT_EQ(solo.doing(), "crouch");

  for (int tick = 0; tick < 200 && solo.doing() == "crouch"; ++tick) {
    solo.tick(kForwardStick);
  }
  EXPECT_NEAR(solo.position().z, 3 + 0.3, 0.1);
}

TEST(LockOn, ASideStepCirclesTheTargetAndFacesIt) {
  const CharacterPtr character =
      steered_walker(R"(drive = "input", top_speed = 3, acceleration = 1000, face = "target")");
  const Vec3 target{0, 0, 2};
  Solo solo(character);
  Input input = aimed_at(target, kRightStick);
  input.look = 12345;

  // Two and a half times round.
  solo.run(2.5 * kTurn * 2 / 3, input);
  EXPECT_LT(distance(solo.position(), {0, 0, 4}), 0.05);
  const float facing = radians_from_angle(solo.state.yaw);
  EXPECT_NEAR(wrap_angle(heading(target - solo.position()) - facing), 0, kDegree);

  solo.run(1, {.look = 12345});
  EXPECT_EQ(solo.state.yaw, 12345);
}

}  // namespace
}  // namespace surefoot::test
