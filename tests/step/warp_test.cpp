#include <fmt/core.h>
#include <gmock/gmock.h>

#include "examples.hpp"

namespace surefoot::test {
namespace {

constexpr double kFewMillimetres = 0.004;

// Presses the button with `input`, and lets go of both until `state` has played through.
void play_through(Solo& solo, std::string_view button, const Input& input, std::string_view state) {
  solo.tick(solo.press(button, input));
  ASSERT_EQ(solo.doing(), state);
  while (solo.doing() == state && solo.state.phase < kWholePhase) {
    solo.tick();
  }
}

float degrees_off(const Solo& solo, Vec3 direction) {
  return wrap_angle(heading(direction) - radians_from_angle(solo.state.yaw)) / kDegree;
}

// Its action goes 2 m in a second at a steady speed, so no window ends at rest.
CharacterPtr slider(std::string_view keys) {
  return bake_takes(fmt::format(R"~(
    inputs.buttons = ["act"]
    clips.idle = {{ file = "takes", take = "idle", loop = true }}
    clips.slide = {{ file = "takes", take = "slide" }}
    states.idle = {{ play = "idle" }}
    states.slide = {{ play = "slide", {} }}
    transitions = [
      {{ from = "idle", to = "slide", when = "pressed(act)" }},
      {{ from = "slide", to = "idle", when = "finished", carry = false }},
    ])~",
                                keys),
                    {straight_take("idle", 1, {}), straight_take("slide", 1, kForward * 2)});
}

// A block across the way, from z = 0.6 on.
std::unique_ptr<World> ledge_of(float height) {
  return floor_with({{{-5, 0, 0.6F}, {5, height, 5}}});
}

Input at_the_ledge(const Solo& solo) {
  return {.target = find_ledge(solo.context, solo.state)};
}

TEST(Warp, ALungeEndsShortOfItsTargetAndFacesItAtAnyTickRate) {
  for (const int rate : {20, 30, 60, 128, 240}) {
    for (const Vec3 target : {Vec3{0, 0, 4.9F}, Vec3{3, 0, 2}, Vec3{-0.5F, 0, 1.2F}}) {
      Solo solo(action_example(), rate);
      play_through(solo, "attack", aimed_at(target), "lunge");
      EXPECT_NEAR(distance(solo.position(), target), 0.9, kFewMillimetres)
          << rate << " Hz, x " << target.x;
      EXPECT_NEAR(degrees_off(solo, target - solo.position()), 0, 0.2) << rate;
    }
  }
}

TEST(Warp, BendsOnlyItsWindowAndLeavesThePhaseAlone) {
  const CharacterPtr character =
      slider("warp = { window = [0.21, 0.73], reach = 5, turn = false }");
  for (const int rate : {20, 60, 240}) {
    Solo bent(character, rate);
    Solo plain(character, rate);
    bent.tick(bent.press("act", aimed_at({1, 0, 3})));
    plain.tick(plain.press("act"));
    for (int tick = 2; tick <= rate; ++tick) {
      bent.tick();
      plain.tick();
      EXPECT_EQ(bent.state.phase, plain.state.phase);
      EXPECT_EQ(bent.state.position == plain.state.position, tick <= 0.21 * rate) << tick;
    }
    EXPECT_LT(distance(bent.position(), {1, 0, 3 + 2 * (1 - 0.73F)}), kFewMillimetres) << rate;
    EXPECT_EQ(bent.state.yaw, 0);
  }
}

TEST(Warp, EndsOnATargetUpASlope) {
  const auto world = incline(30);
  const Vec3 target = Vec3{0, sine(30 * kDegree), cosine(30 * kDegree)} * 4;
  Solo solo(slider("warp = { reach = 5, rise = [-3, 3] }"), 20, 0, *world);
  play_through(solo, "act", aimed_at(target), "slide");
  EXPECT_LT(distance(solo.position(), target), kFewMillimetres);
}

TEST(Warp, DoesNotBackAwayFromATargetThatIsTooNear) {
  Solo solo(action_example());
  play_through(solo, "attack", aimed_at({0, 0, 0.5F}), "lunge");
  EXPECT_LT(length(solo.position()), kFewMillimetres);
}

TEST(Warp, StillCollidesAndDoesNotLeapToCatchUp) {
  // It is below the line of sight, and too high to step on.
  const auto world = floor_with({{{-5, 0, 2}, {5, 0.7F, 2.2F}}});
  Solo solo(slider("warp = { reach = 5 }"), 60, 0, *world);
  solo.tick(solo.press("act", aimed_at({0, 0, 4.5F})));
  ASSERT_EQ(solo.state.goal.set, 1);
  solo.run(0.9);
  EXPECT_NEAR(solo.position().z, 2 - 0.3, 0.01);

  // Its own 2 m, and at most its reach, its rise and its own path again, in a second.
  const StepContext open{*solo.character, flat_world()};
  EXPECT_LT(metres_per_second(step(open, solo.state, {}).velocity).z, 2 + 5 + 1 + 2 + 0.1);
}

TEST(Warp, AnUnfitTargetLeavesALungeAsItWas) {
  const auto world = floor_with({{{1, 0, 1.5F}, {3, 3, 1.51F}}});
  Solo plain(action_example(), 60, 0, *world);
  play_through(plain, "attack", {}, "lunge");
  EXPECT_NEAR(plain.position().z, 2.3, kFewMillimetres);

  // Too far, too wide, too high, under the floor, and behind the wall.
  for (const Vec3 target :
       {Vec3{0, 0, 5.1F}, {-3, 0, 1}, {0, 1.1F, 3}, {0, -0.95F, 3}, {3, 0, 3}}) {
    Solo solo(action_example(), 60, 0, *world);
    play_through(solo, "attack", aimed_at(target), "lunge");
    EXPECT_EQ(solo.state, plain.state) << target.x << " " << target.y << " " << target.z;
  }
}

TEST(Warp, AMantleEndsStandingOnLedgesOfAnyHeightAtAnyTickRate) {
  for (const float height : {0.65F, 1.2F, 1.55F}) {
    const auto world = ledge_of(height);
    for (const int rate : {20, 60, 240}) {
      for (const float start : {-0.15F, 0.29F}) {
        Solo solo(action_example(), rate, 0, *world);
        solo.tick({}, {.destination = Position{} + kForward * start, .teleport = 1});
        const Input input = at_the_ledge(solo);
        ASSERT_EQ(input.target.set, 1) << height;
        const Position top = place_of(input.target, solo.state.position).value();
        EXPECT_LT(distance(top - Position{}, {0, height, 0.6F + 0.3F}), 0.01);

        play_through(solo, "jump", input, "mantle");
        EXPECT_LT(length(solo.state.position - top), kFewMillimetres)
            << height << " m, " << rate << " Hz, from " << start;
        EXPECT_EQ(solo.state.grounded, 1);
      }
    }
  }
}

TEST(Warp, AJumpCatchesALedgeThatIsOutOfReachFromTheGround) {
  const auto world = ledge_of(2.2F);
  Solo solo(action_example(), 60, 0, *world);
  EXPECT_EQ(at_the_ledge(solo).target.set, 0);

  solo.tick(solo.press("jump"));
  for (int tick = 0; tick < 60 && solo.doing() == "jump"; ++tick) {
    Input input = at_the_ledge(solo);
    input.stick_forward = kFullStick;
    solo.tick(input);
  }
  solo.run(1.5);
  EXPECT_LT(distance(solo.position(), {0, 2.2F, 0.9F}), 0.01);
}

TEST(Warp, AMantleIsRefusedATargetThatIsNoLedge) {
  const auto doing_with = [](const std::unique_ptr<World>& world, Vec3 target) {
    Solo solo(action_example(), 60, 0, *world);
    solo.tick(solo.press("jump", aimed_at(target)));
    return std::string(solo.doing());
  };
  const std::pair<Vec3, Vec3> block{{-5, 0, 0.6F}, {5, 1.2F, 5}};
  const Vec3 top{0, 1.2F, 0.95F};
  ASSERT_EQ(doing_with(floor_with({block}), top), "mantle");

  EXPECT_EQ(doing_with(floor_with({}), top), "jump") << "thin air";
  EXPECT_EQ(doing_with(floor_with({block}), top + kUp * 0.3F), "jump") << "above it";
  EXPECT_EQ(doing_with(floor_with({block}), top + kForward), "jump") << "too far";
  EXPECT_EQ(doing_with(ledge_of(1.7F), top + kUp * 0.5F), "jump") << "too high";
  EXPECT_EQ(doing_with(floor_with({block, {{-5, 2.7F, 0.6F}, {5, 3, 5}}}), top), "jump")
      << "no room";
  EXPECT_EQ(doing_with(floor_with({block, {{-5, 0, 0.5F}, {5, 4, 0.51F}}}), top), "jump")
      << "glass";
}

TEST(VerticalRootMotion, FollowsItsClipWithNoGravityAndThenFalls) {
  const auto leap = [](float u) { return RootMotion{{0, 2 * u * u, 3 * u}}; };
  const CharacterPtr character = bake_takes(R"(
    clips.leap = { file = "takes", rises = true }
    states.leap = { play = "leap", drive.up = "root" }
    states.fall = { play = "leap" }
    transitions = [{ from = "leap", to = "fall", when = "finished" }])",
                                            {take("leap", 1, leap)});
  for (const int rate : {20, 60, 240}) {
    Solo solo(character, rate);
    solo.run(0.5);
    EXPECT_LT(distance(solo.position(), {0, 0.5F, 1.5F}), kFewMillimetres) << rate;
    solo.run(0.5);
    EXPECT_LT(distance(solo.position(), {0, 2, 3}), kFewMillimetres) << rate;

    // It keeps the velocity that the clip left it.
    const Vec3 before = velocity_of(solo);
    solo.run(0.2);
    EXPECT_NEAR(before.y, 4, 0.11);
    EXPECT_LT(distance(velocity_of(solo), before - kUp * (20 * 0.2F)), 0.03) << rate;
  }
}

TEST(Warp, BendsRealClips) {
  SKIP_WITHOUT_DATA();
  const ScratchFolder folder;
  const std::string text = fmt::format(R"~(
    version = 1
    inputs.buttons = ["attack", "roll", "hop", "climb"]
    clips.idle = {{ file = "{0}", take = "Idle_Loop", loop = true }}
    clips.lunge = {{ file = "{0}", take = "Sword_Attack_RM" }}
    clips.roll = {{ file = "{0}", take = "Roll_RM" }}
    clips.hop = {{ file = "{0}", take = "Jump_Start", to = 0.6, rises = true }}
    states.idle = {{ play = "idle" }}
    states.lunge = {{ play = "lunge", warp = {{ reach = 5, stop_short = 1 }} }}
    states.roll = {{ play = "roll", warp = {{ reach = 8 }} }}
    states.hop = {{ play = "hop", drive.up = "root" }}
    states.climb = {{ play = "hop", drive.up = "root", warp = {{ reach = 2, ledge = true, rise = [0.5, 1] }} }}
    transitions = [
      {{ from = "idle", to = "lunge", when = "attack" }},
      {{ from = "idle", to = "roll", when = "roll" }},
      {{ from = "idle", to = "hop", when = "hop" }},
      {{ from = "idle", to = "climb", when = "climb" }},
      {{ from = ["lunge", "roll", "hop", "climb"], to = "idle", when = "finished" }},
    ])~",
                                       "AnimationLibrary_Godot_Standard.gltf");
  const CharacterPtr character =
      bake_file(folder.write("warps.toml", text), data_path("sets/quaternius-ual"));

  // Its feet first dip below where they began, where a capsule cannot follow.
  const std::vector<RootMotion>& hop = character->clips.back().root;
  float dip = 0;
  for (const RootMotion& key : hop) {
    dip = std::min(dip, key.translation.y);
  }
  const float hop_height = hop.back().translation.y - dip;
  EXPECT_GT(hop_height, 0.1);

  const auto world = ledge_of(0.8F);
  for (const int rate : {20, 60, 240}) {
    const Vec3 target{2, 0, 3};
    Solo lunger(character, rate);
    play_through(lunger, "attack", aimed_at(target), "lunge");
    EXPECT_NEAR(distance(lunger.position(), target), 1, kFewMillimetres) << rate;
    EXPECT_NEAR(degrees_off(lunger, target - lunger.position()), 0, 0.5) << rate;

    Solo roller(character, rate);
    play_through(roller, "roll", aimed_at(target * 2), "roll");
    EXPECT_LT(distance(roller.position(), target * 2), kFewMillimetres) << rate;

    Solo hopper(character, rate);
    play_through(hopper, "hop", {}, "hop");
    EXPECT_NEAR(hopper.position().y, hop_height, kFewMillimetres) << rate;

    Solo climber(character, rate, 0, *world);
    play_through(climber, "climb", at_the_ledge(climber), "climb");
    EXPECT_LT(distance(climber.position(), {0, 0.8F, 0.9F}), 0.01) << rate;
  }
}

TEST(DriveKeys, ThatCannotWorkAreRefusedWithTheirLine) {
  for (const auto& [keys, message] : {
           std::pair{"warp = { window = [0.5, 1.2], reach = 3 }", "use 0 to 1"},
           {"warp = { window = [0.5, 0.2], reach = 3 }", "the earlier first"},
           {"warp = { reach = 3, ledge = true }", "cannot rise to a ledge"},
           {R"(drive = "input", top_speed = 1, warp = { reach = 3 })", "is steered by the input"},
           {R"(drive = "input")", "top_speed"},
           {"acceleration = 5", "does nothing"},
           {R"(drive.up = "root", launch = 5)", "does nothing"},
           {"height = 0.5", "1 to 1.8"},
       }) {
    EXPECT_THAT([text = keys] { slider(text); },
                testing::ThrowsMessage<std::runtime_error>(testing::AllOf(
                    testing::StartsWith("test.toml:8: "), testing::HasSubstr(message))));
  }
}

}  // namespace
}  // namespace surefoot::test
