#include <gtest/gtest.h>

#include "match/bout.hpp"
#include "support/files.hpp"
#include "surefoot/pose.hpp"

namespace surefoot::test {
namespace {

// The victim stands a metre ahead, and faces `degrees` from the way that the attacker does.
struct Exchange : Bout {
  explicit Exchange(float degrees = 180, const World& world = flat_world(), int rate = 60)
      : Bout({boxer()}, world, rate), attacker(add({})), victim(add({0, 0, 1}, degrees)) {}

  Contender& attacker;
  Contender& victim;
};

TEST(Attacks, ASwingHitsOnceOnItsFirstActiveTickAtAnyRate) {
  for (const int rate : {20, 30, 60, 144, 240}) {
    const auto wall = floor_with({{Vec3{-5, 0, 1.31F}, Vec3{5, 3, 2}}});
    Exchange bout(180, *wall, rate);
    bout.attacker.hold("punch");
    bout.run(1.5);

    ASSERT_EQ(bout.hits.size(), 1U) << rate;
    EXPECT_EQ(bout.hits[0].tick - Tick{}, rate / 5 + 1) << rate;
    EXPECT_EQ(bout.victim.health(), 90) << rate;
  }
}

TEST(Attacks, OneWhoArrivesAfterTheActiveFramesIsNotHit) {
  for (const int rate : {20, 60, 240}) {
    for (const auto& [arrival, hits] : {std::pair{0.3, 1U}, {0.4, 0U}}) {
      Bout bout({boxer()}, flat_world(), rate);
      bout.add({}).hold("punch");
      bout.run(arrival);
      bout.add({0, 0, 1});
      bout.run(0.5);
      EXPECT_EQ(bout.hits.size(), hits) << rate << " Hz at " << arrival;
    }
  }
}

TEST(Attacks, AStateEnteredPastItsActiveFramesHitsNobody) {
  Bout bout({bake_boxer(boxer_text(
      "", R"toml({ from = "move", to = "punch", when = "pressed(punch)", start = 0.5 },)toml"))});
  Contender& attacker = bout.add({});
  bout.add({0, 0, 1});
  bout.tick();
  attacker.hold("punch");
  bout.run(0.3);
  EXPECT_EQ(attacker.doing(), "punch");
  EXPECT_TRUE(bout.hits.empty());
}

// At 20 Hz the blade turns 90 degrees in a tick. Its tip is 1.5 m out, and a body 0.2 m thick.
TEST(Attacks, AFastSweepHitsAllWithinItsArcAndNobodyElse) {
  for (const int rate : {20, 60, 240}) {
    for (int degrees = -150; degrees < 180; degrees += 15) {
      for (const float metres : {0.75F, 1.65F, 1.8F}) {
        Bout bout({boxer()}, flat_world(), rate);
        Contender& attacker = bout.add({});
        bout.add(turned(kForward, static_cast<float>(degrees) * kDegree) * metres);
        bout.tick();
        attacker.hold("sweep");
        bout.run(0.15);
        if (degrees != -15) {
          EXPECT_EQ(bout.hits.size(), degrees >= 0 && metres < 1.72F ? 1U : 0U)
              << rate << " Hz, " << degrees << " degrees, " << metres << " m";
        }
      }
    }
  }
}

TEST(Attacks, NeitherAFistNorARayGoesThroughAWall) {
  const auto wall = floor_with({{Vec3{-5, 0, 0.49F}, Vec3{5, 3, 0.51F}}});
  for (const char* button : {"punch", "fire"}) {
    Exchange bout(180, *wall);
    bout.attacker.hold(button);
    bout.run(1);
    EXPECT_TRUE(bout.hits.empty()) << button;
  }
}

TEST(Attacks, AGuardHoldsWithinItsAngleAndNotAgainstTheUnblockable) {
  for (const auto& [degrees, button, health] : {std::tuple{180.0F, "punch", 99},
                                                {125.0F, "punch", 99},
                                                {235.0F, "punch", 99},
                                                {115.0F, "punch", 90},
                                                {0.0F, "punch", 90},
                                                {180.0F, "sweep", 95}}) {
    Exchange bout(degrees);
    bout.victim.hold("guard");
    bout.tick();
    bout.attacker.hold(button);
    bout.run_until_hit();
    bout.tick();
    EXPECT_EQ(bout.victim.health(), health) << degrees;
    EXPECT_EQ(bout.hits.at(0).guarded, health == 99) << degrees;
    EXPECT_EQ(bout.victim.doing(), health == 99 ? "guard" : "hurt") << degrees;
  }
}

// The punch is active for 0.2 s from 0.2 s, and the dodge is safe for its first 0.5 s.
TEST(Attacks, InvulnerableFramesLetAnAttackThroughWhileTheyLast) {
  for (const auto& [head_start, health] : {std::pair{0.05, 100}, {0.2, 90}}) {
    Exchange bout;
    bout.victim.hold("dodge");
    bout.run(head_start);
    bout.attacker.hold("punch");
    bout.run(1);
    EXPECT_EQ(bout.victim.health(), health);
  }
}

TEST(Attacks, AlliesAreSparedUnlessTheFileSaysOtherwise) {
  for (const auto& [more, hits] : {std::pair{"", 0U}, {"combat.hits_allies = true", 1U}}) {
    Bout bout({bake_boxer(boxer_text(more))});
    bout.add({}, 0, 0, 3).hold("punch");
    bout.add({0, 0, 1}, 0, 0, 3);
    bout.run(1);
    EXPECT_EQ(bout.hits.size(), hits);
  }
}

// 3 m/s against a friction of 15 m/s^2 goes 0.3 m. The freeze is added to the stun.
TEST(Attacks, AHitStunsKnocksBackAndFreezesBothForItsTimes) {
  for (const int rate : {20, 60, 240}) {
    Exchange bout(180, flat_world(), rate);
    bout.attacker.hold("punch");
    bout.run(1.5);

    const std::uint8_t hurt = bout.victim.past[bout.hits.at(0).tick - Tick{} + 1].state;
    EXPECT_EQ(state_name(*boxer(), hurt), "hurt");
    EXPECT_EQ(std::count_if(bout.victim.past.begin(), bout.victim.past.end(),
                            [&](const State& state) { return state.state == hurt; }),
              rate / 2 + rate / 10);
    EXPECT_NEAR(bout.victim.position().z, 1.3, 0.01) << rate;
    for (const Contender& each : bout.all) {
      EXPECT_EQ(each.state.clock, static_cast<std::uint32_t>(rate * 3 / 2 - rate / 10));
    }
  }
}

TEST(HitStop, ThePoseHoldsAndNoEventFiresTwice) {
  Exchange bout;
  bout.attacker.hold("punch");
  bout.run(0.5);

  const std::vector<State>& past = bout.attacker.past;
  Poser poser(boxer(), 60);
  std::array<Transform, 2> last{};
  std::vector<std::size_t> still;
  std::size_t events = 0;
  for (std::size_t tick = 1; tick < past.size(); ++tick) {
    std::array<Transform, 2> middle{};
    poser.pose_between(past[tick - 1], past[tick], 0.5F, middle);
    if (middle[1].rotation.x == last[1].rotation.x) {
      still.push_back(tick);
    }
    last = middle;
    std::array<GameEvent, 4> fired{};
    events += events_between(bout.context_of(bout.attacker), past[tick - 1], past[tick], fired);
  }

  // It lands on tick 13, takes effect on 14, and 15 to 20 are frozen.
  EXPECT_EQ(still, (std::vector<std::size_t>{16, 17, 18, 19, 20}));
  EXPECT_EQ(events, 2U);
}

// The buffer is 4 ticks and the freeze 6.
TEST(HitStop, APressWaitsThroughItAndCancelsOnlyAnAttackThatLanded) {
  for (const auto& [metres, doing] : {std::pair{1.0F, "dash"}, {3.0F, "punch"}}) {
    Bout bout;
    Contender& attacker = bout.add({});
    bout.add({0, 0, metres});
    attacker.hold("punch");
    bout.run(14.0 / 60);
    attacker.hold("dash");
    bout.tick();
    attacker.input.buttons = 0;
    bout.run(5.0 / 60);
    EXPECT_EQ(attacker.doing(), "punch");
    bout.tick();
    EXPECT_EQ(attacker.doing(), doing);
  }
}

TEST(HitStop, BothRideTheirPlatformThroughIt) {
  const auto world = make_world({.platforms = {{deck(), shuttling({}, {30, 0, 0}, 3)}}});
  Exchange bout(180, *world);
  bout.attacker.hold("punch");
  bout.run(1);
  EXPECT_EQ(bout.victim.health(), 90);
  EXPECT_NEAR(bout.attacker.position().x, 3, 0.005);
  EXPECT_NEAR(bout.victim.position().x, 3, 0.005);
}

TEST(Attacks, ATradeOnOneTickHitsBothAlike) {
  Exchange bout;
  bout.attacker.hold("punch");
  bout.victim.hold("punch");
  bout.run(1.5);
  EXPECT_EQ(bout.attacker.health(), 90);
  EXPECT_EQ(bout.victim.health(), 90);
  EXPECT_NEAR(bout.attacker.position().z, 1 - bout.victim.position().z, 0.001);
}

// The eye is level with the heads, which take double.
TEST(Attacks, ARayOnALayerHitsTheFirstInLineWithinItsRangeWhileTheLegsRun) {
  for (const auto& [metres, degrees_down, health] :
       {std::tuple{10.0F, 0.0F, 60}, {10.0F, 4.0F, 80}, {10.0F, -2.0F, 100}, {21.0F, 0.0F, 100}}) {
    Bout bout;
    Contender& shooter = bout.add({});
    const Contender& behind = bout.add({0, 0, metres + 2});
    const Contender& first = bout.add({0, 0, metres});
    bout.tick();
    shooter.hold("fire");
    shooter.input.stick_forward = kFullStick;
    shooter.input.pitch = static_cast<std::int16_t>(angle_from_radians(-degrees_down * kDegree));
    bout.run(0.5);
    EXPECT_EQ(first.health(), health);
    EXPECT_EQ(behind.health(), 100);
    EXPECT_NEAR(shooter.position().z, 2, 0.01);
  }
}

// Whether the button's attack lands on one of the same kind who stands there, facing the attacker.
bool lands_on(const CharacterPtr& character, const char* button, Vec3 place, int rate) {
  Bout bout({character}, flat_world(), rate);
  bout.add({}).hold(button);
  bout.add(place, heading(-place) / kDegree);
  bout.run(0.7);
  return !bout.hits.empty();
}

void expect_reach(const CharacterPtr& character, const char* button, float near, float far) {
  for (const int rate : {20, 60, 240}) {
    EXPECT_TRUE(lands_on(character, button, kForward * 0.65F, rate)) << button << rate;
    EXPECT_TRUE(lands_on(character, button, kForward * near, rate)) << button << rate;
    EXPECT_FALSE(lands_on(character, button, kForward * far, rate)) << button << rate;
    EXPECT_FALSE(lands_on(character, button, kForward * -0.8F, rate)) << button << rate;
  }
}

TEST(Attacks, TheMannequinsReachAsFarAsTheirClipsDo) {
  expect_reach(mannequin(), "attack", 2.2F, 2.5F);
  expect_reach(mannequin(), "jab", 1.05F, 1.3F);
  expect_reach(mannequin(), "grab", 0.95F, 1.2F);
}

TEST(Attacks, ALungeFromCloseByDoesNotSlideRoundItsVictim) {
  for (const float aside : {-0.2F, -0.1F, 0.1F, 0.2F}) {
    for (const float ahead : {0.7F, 1.0F, 1.4F}) {
      EXPECT_TRUE(lands_on(mannequin(), "attack", {aside, 0, ahead}, 60)) << aside << " " << ahead;
    }
  }
}

TEST(Attacks, TheRealCharactersReachAsFarAsTheirClipsDo) {
  SKIP_WITHOUT_DATA();
  expect_reach(quaternius(), "attack", 2.1F, 2.8F);
  expect_reach(quaternius(), "jab", 1, 1.4F);
}

}  // namespace
}  // namespace surefoot::test
