#include <gtest/gtest.h>

#include "match/bout.hpp"
#include "support/files.hpp"

namespace surefoot::test {
namespace {

constexpr float kHoldMetres = 0.9F;

// Over the ticks on which the holder is between `from` and `to` seconds into its throw.
void expect_in_line(const Contender& holder, const Contender& victim, float metres = kHoldMetres,
                    float from = 0.3F, float to = 0.9F, int rate = 60) {
  int checked = 0;
  float worst = 0;
  for (std::size_t tick = 0; tick < std::min(holder.past.size(), victim.past.size()); ++tick) {
    const State& one = holder.past[tick];
    const State& other = victim.past[tick];
    const float seconds = static_cast<float>(one.clock - one.entered) / static_cast<float>(rate);
    if (state_name(*holder.character, one.state) == "throw" && seconds > from && seconds < to) {
      const Vec3 wanted = turned(kForward * metres, radians_from_angle(one.yaw));
      worst = std::max(worst, distance(horizontal(other.position - one.position), wanted));
      ASSERT_EQ(state_name(*victim.character, other.state), "held") << tick;
      ASSERT_EQ(other.clock - other.entered, one.clock - one.entered) << tick;
      ASSERT_NEAR(static_cast<Angle>(other.yaw - one.yaw), 32768, 20) << tick;
      ++checked;
    }
  }
  EXPECT_LT(worst, 0.01);
  EXPECT_GT(checked, 2);
}

TEST(Holds, TheVictimIsEasedIntoLineAndBothMoveAsOne) {
  for (const int rate : {20, 60, 240}) {
    Bout bout({boxer()}, flat_world(), rate);
    Contender& holder = bout.add({}, 30);
    const Contender& victim = bout.add({0.75F, 0, 0.3F}, 20);
    holder.hold("grab");
    bout.run(1.5);

    expect_in_line(holder, victim, kHoldMetres, 0.3F, 0.9F, rate);
    EXPECT_EQ(victim.health(), 93);
    EXPECT_NEAR(length(holder.position()), 0.5, 0.01);
    for (std::size_t tick = 1; tick < victim.past.size(); ++tick) {
      const State& before = victim.past[tick - 1];
      const State& after = victim.past[tick];
      EXPECT_LT(length(after.position - before.position) * static_cast<float>(rate), 10.6);
      EXPECT_LT(std::abs(static_cast<std::int16_t>(after.yaw - before.yaw)) * rate, 3.01 * 65536);
    }
  }
}

TEST(Holds, TheTwoAreInStepThoughOneWasWaitedFor) {
  for (const bool holder_is_late : {false, true}) {
    Bout bout;
    Contender& holder = bout.add({});
    Contender& victim = bout.add({0.2F, 0, 0.8F});
    holder.hold("grab");
    bout.run(0.1);
    (holder_is_late ? holder : victim).waited_for = true;
    bout.run(0.3);
    holder.waited_for = victim.waited_for = false;
    bout.run(1.5);
    expect_in_line(holder, victim);
  }
}

TEST(Holds, TheyStayInLineOnASlopeAndOnATurningPlatform) {
  const auto at = [](double x, double z) { return position_from_metres(x, 0.5 * x, z); };
  const std::array ramp{Triangle{at(-20, -20), at(-20, 20), at(20, 20)},
                        Triangle{at(-20, -20), at(20, 20), at(20, -20)}};
  std::vector<Waypoint> path = shuttling({}, {30, 0, 0}, 3);
  path[1].placement.yaw = 3;

  for (const auto& world :
       {make_triangle_world(ramp), make_world({.platforms = {{deck(), path}}})}) {
    Bout bout({boxer()}, *world);
    Contender& holder = bout.add({});
    const Contender& victim = bout.add({0.45F, 0.22F, 0.6F});
    holder.hold("grab");
    bout.run(1.5);
    expect_in_line(holder, victim);
  }
}

TEST(Holds, AHoldWithNoRoomForEitherIsAPlainHit) {
  const auto passage =
      floor_with({{Vec3{-5, 0, 1.05F}, Vec3{5, 3, 2}}, {Vec3{-5, 0, -1}, Vec3{5, 3, -0.31F}}});
  Bout bout({boxer()}, *passage);
  bout.add({}).hold("grab");
  const Contender& victim = bout.add({0, 0, 0.74F});
  bout.run(0.3);
  EXPECT_EQ(victim.doing(), "hurt");
}

TEST(Holds, AVictimWhoseFileLacksTheStateTakesAPlainHit) {
  std::string text = boxer_text();
  for (std::size_t at = 0; (at = text.find("held", at)) != std::string::npos;) {
    text.replace(at, 4, "kept");
  }
  Bout bout({boxer(), bake_boxer(text)});
  bout.add({}).hold("grab");
  const Contender& victim = bout.add({0, 0, 0.8F}, 0, 1);
  bout.run(0.3);
  EXPECT_EQ(victim.doing(), "hurt");
  EXPECT_EQ(victim.health(), 93);
  EXPECT_GT(victim.position().z, 0.9);
}

TEST(Holds, TwoWhoThrowEachOtherBothBreakFree) {
  Bout bout;
  bout.add({}).hold("grab");
  bout.add({0, 0, 0.8F}, 180).hold("grab");
  bout.run(0.3);
  for (const Contender& each : bout.all) {
    EXPECT_EQ(each.doing(), "hurt");
    EXPECT_EQ(each.health(), 93);
  }
}

TEST(Holds, OfTwoWhoThrowOneVictimTheNearerHasItInEitherOrder) {
  for (const bool nearer_first : {false, true}) {
    Bout bout;
    const Contender& victim = bout.add({});
    Contender* near = nearer_first ? &bout.add({0, 0, -0.8F}) : nullptr;
    bout.add({1, 0, 0}, -90).hold("grab");
    near = near != nullptr ? near : &bout.add({0, 0, -0.8F});
    near->hold("grab");
    bout.run(1.2);
    expect_in_line(*near, victim);
    EXPECT_EQ(victim.health(), 86);
  }
}

// The victim's back is to a wall 0.62 m away or to none, and it is held at 0.7 m.
void expect_mannequin_throws(const CharacterPtr& other) {
  const auto wall = floor_with({{Vec3{-5, 0, 0.93F}, Vec3{5, 3, 2}}});
  for (const World* world : std::array<const World*, 2>{&flat_world(), wall.get()}) {
    Bout bout({mannequin(), other}, *world);
    Contender& holder = bout.add({}, 0);
    const Contender& victim = bout.add({0.35F, 0, 0.62F}, 90, 1);
    holder.hold("grab");
    bout.run(0.95);

    expect_in_line(holder, victim, 0.7F, 0.25F, 0.54F);
    EXPECT_EQ(holder.position().z < -0.05F, world == wall.get());
    EXPECT_EQ(victim.doing(), "stagger");
    EXPECT_GT(victim.position().y, 0.3);
    EXPECT_LT(victim.health(), 90);
  }
}

TEST(Holds, TheMannequinThrowsItsLikeAndGivesWayAtAWall) {
  expect_mannequin_throws(mannequin());
}

TEST(Holds, TheMannequinThrowsTheRealCharacter) {
  SKIP_WITHOUT_DATA();
  expect_mannequin_throws(quaternius());
}

}  // namespace
}  // namespace surefoot::test
