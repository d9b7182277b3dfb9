#include <gtest/gtest.h>

#include "math/random.hpp"
#include "step/blend.hpp"
#include "step/input.hpp"
#include "support/solo.hpp"

namespace surefoot::test {
namespace {

TEST(Step, AnInputChangesTheVeryNextTick) {
  Solo walker(mannequin());
  walker.tick(kForwardStick);
  EXPECT_EQ(walker.doing(), "move");

  Solo jumper(mannequin());
  jumper.tick(jumper.press("jump"));
  EXPECT_EQ(jumper.doing(), "jump");
  EXPECT_GT(jumper.position().y, 0.05);
}

TEST(Step, AJumpReachesTheSameHeightAtEveryTickRate) {
  for (const int rate : {20, 60, 128, 240}) {
    Solo solo(mannequin(), rate);
    solo.tick(solo.press("jump"));
    const float launch = solo.character->graph.states[solo.state.state].drive.launch_speed;

    float apex = 0;
    for (int tick = 0; tick < 2 * rate; ++tick) {
      solo.tick();
      apex = std::max(apex, solo.position().y);
    }
    EXPECT_NEAR(apex, launch * launch / (2 * solo.character->body.gravity), 0.01) << rate;
    EXPECT_EQ(solo.state.position, Position{});
    EXPECT_EQ(solo.doing(), "idle");
  }
}

TEST(Step, AKnockbackSlidesAsFarAsFrictionAllows) {
  for (const int rate : {20, 60, 240}) {
    Solo solo(mannequin(), rate);
    solo.tick({}, {.knockback = velocity_from_metres({6, 0, 0})});
    solo.run(2);
    EXPECT_NEAR(solo.position().x, 6 * 6 / (2 * solo.character->body.friction), 0.02) << rate;
    EXPECT_EQ(solo.state.velocity, Velocity{});
  }
}

TEST(Step, AnUpwardKnockbackThrowsTheCharacterInAnArc) {
  Solo solo(mannequin());
  solo.tick({}, {.knockback = velocity_from_metres({2, 5, 0})});
  solo.run(0.25 - 1 / 60.0);
  EXPECT_EQ(solo.state.grounded, 0);
  EXPECT_NEAR(solo.position().x, 0.5, 0.005);
  EXPECT_NEAR(solo.position().y, 5 * 0.25 - solo.character->body.gravity * 0.25 * 0.25 / 2, 0.005);
}

TEST(Step, ATeleportLandsOnTheGroundAndIsCounted) {
  Solo solo(mannequin());
  solo.tick({.look = 9000}, {position_from_metres(5000, 0.2, -7), 9000, {}, 1});
  EXPECT_EQ(solo.state.position, position_from_metres(5000, 0, -7));
  EXPECT_EQ(solo.state.yaw, 9000);
  EXPECT_EQ(solo.state.teleports, 1);
}

TEST(Step, ATwoDimensionalBlendGoesWhereTheStickPoints) {
  for (int degrees = 0; degrees < 360; degrees += 15) {
    const auto [s, c] = sine_cosine(static_cast<float>(degrees) * kDegree);
    const Input input{static_cast<std::int8_t>(s * kFullStick),
                      static_cast<std::int8_t>(c * kFullStick), 5000};
    Solo solo(mannequin());
    solo.run(1, input);
    const Vec3 start = solo.position();
    solo.run(5, input);

    const float error = wrap_angle(heading(solo.position() - start) - heading(stick_vector(input)));
    EXPECT_LT(std::abs(error), 2 * kDegree) << degrees;
  }
}

TEST(Step, NobodyRunsAgainstAWall) {
  const auto at = position_from_metres;
  const std::array triangles{Triangle{at(-50, 0, -50), at(0, 0, 50), at(50, 0, -50)},
                             Triangle{at(-50, -1, 3), at(0, 50, 3), at(50, -1, 3)}};
  const std::unique_ptr<World> world = make_triangle_world(triangles);
  Solo solo(mannequin(), 60, 0, *world);
  solo.run(3, kForwardStick);
  EXPECT_EQ(solo.doing(), "idle");

  const std::uint32_t entered = solo.state.entered;
  solo.run(1, kForwardStick);
  EXPECT_EQ(solo.state.entered, entered);

  solo.run(1, {.stick_forward = -kFullStick});
  EXPECT_LT(solo.position().z, 2);
}

TEST(Blend, ClipsOfDifferentLengthsPlantTheirFeetTogether) {
  Solo solo(mannequin());
  solo.run(2, {.stick_forward = 85});
  Playback playback = playback_of(*solo.character, solo.state, 60);
  const Blend blend(*solo.character, playback);
  ASSERT_GE(blend.clips().size(), 2);

  for (const std::size_t foot : {0, 1}) {
    playback.passes = 0.5 * static_cast<double>(foot);
    for (const ClipWeight& entry : blend.clips()) {
      EXPECT_NEAR(blend.time_in(*entry.clip, playback), entry.clip->plants.at(foot), 1e-5);
    }
  }
}

TEST(Step, AnyInputsAndEffectsLeaveAValidState) {
  Random random(7);
  for (const int rate : {20, 240}) {
    Solo solo(mannequin(), rate);
    for (int tick = 0; tick < 5000; ++tick) {
      const std::uint64_t bits = random.bits();
      const Input input{static_cast<std::int8_t>(bits), static_cast<std::int8_t>(bits >> 8U),
                        static_cast<Angle>(bits >> 16U), static_cast<std::uint16_t>(bits >> 32U)};
      Effects effects;
      if (tick % 100 == 0) {
        effects.knockback = {static_cast<std::int16_t>(bits),
                             static_cast<std::int16_t>(bits >> 16U), INT16_MIN};
        effects.teleport = tick % 300 == 0 ? 1 : 0;
        effects.destination = {static_cast<std::int32_t>(bits), 0, INT32_MIN};
      }
      solo.tick(input, effects);
      ASSERT_TRUE(is_valid(*solo.character, solo.state)) << tick;
    }
  }
}

TEST(Step, AStateThatNamesWhatTheCharacterLacksIsNotValid) {
  Solo solo(mannequin());
  solo.tick(kForwardStick);
  const auto valid_after = [&](auto change) {
    State state = solo.state;
    change(state);
    return is_valid(*solo.character, state);
  };

  EXPECT_TRUE(valid_after([](State&) {}));
  EXPECT_FALSE(valid_after([](State& state) { state.state = 200; }));
  EXPECT_FALSE(valid_after([](State& state) { state.record_count = 7; }));
  EXPECT_FALSE(valid_after([](State& state) { state.records[0].transition = 900; }));
  EXPECT_FALSE(valid_after([](State& state) { state.records[0].from = 200; }));
  EXPECT_FALSE(valid_after([](State& state) { state.position.x = INT32_MAX; }));
}

}  // namespace
}  // namespace surefoot::test
