#include <gtest/gtest.h>

#include "match/bout.hpp"

namespace surefoot::test {
namespace {

constexpr float kTwoRadii = 0.6F;

// The first walks at the second, who stands 2 m ahead, for two seconds. Unhindered it goes 8 m.
std::array<float, 2> walk_into(const std::string& walker, const std::string& stander,
                               std::uint8_t walker_team = 0, std::uint8_t stander_team = 0) {
  Bout bout({bake_boxer(boxer_text(walker)), bake_boxer(boxer_text(stander))});
  Contender& first = bout.add({}, 0, 0, walker_team);
  const Contender& second = bout.add({0, 0, 2}, 0, 1, stander_team);
  first.input.stick_forward = kFullStick;
  bout.run(2);
  return {first.position().z, second.position().z};
}

TEST(Bodies, AWalkerIsBlockedAndPushesTheLighterFurther) {
  const auto [walker, equal] = walk_into("", "");
  EXPECT_GT(equal - walker, kTwoRadii);
  EXPECT_GT(equal, 2.5);
  EXPECT_GT(walk_into("", "combat.mass = 20")[1], equal + 0.3);
  EXPECT_NEAR(walk_into("", "combat.mass = 1e6")[1], 2, 0.001);
}

TEST(Bodies, TeamsAndGroupsChooseWhoBlocks) {
  const std::string passes_allies = "combat.blocked_by_allies = false";
  EXPECT_NEAR(walk_into(passes_allies, passes_allies, 1, 1)[0], 8, 0.01);
  EXPECT_LT(walk_into(passes_allies, passes_allies, 1, 2)[0], 4);
  EXPECT_LT(walk_into(passes_allies, passes_allies, 0, 0)[0], 4);
  EXPECT_LT(walk_into("", "", 1, 1)[0], 4);

  const std::string ghost = "combat.groups = [3]\ncombat.blocked_by = [3]";
  const auto [walker, stander] = walk_into(ghost, "combat.blocked_by = [0]");
  EXPECT_NEAR(walker, 8, 0.01);
  EXPECT_EQ(stander, 2);
  EXPECT_LT(walk_into(ghost, ghost)[0], 4);
}

TEST(Bodies, OneThatIsNotSolidIsWalkedThroughAndNotMoved) {
  Bout bout;
  Contender& walker = bout.add({});
  Contender& dodger = bout.add({0, 0, 1.5F});
  walker.input.stick_forward = kFullStick;
  dodger.hold("dodge");
  bout.run(0.9);
  EXPECT_NEAR(walker.position().z, 3.6, 0.01);
  EXPECT_EQ(dodger.position().z, 1.5);
}

TEST(Bodies, TwoWhoDashHeadOnNeverOverlap) {
  for (const int rate : {20, 60, 240}) {
    for (const float apart : {3.0F, 3.15F, 3.3F, 3.45F, 3.6F, 3.9F}) {
      Bout bout({boxer()}, flat_world(), rate);
      Contender& first = bout.add({});
      Contender& second = bout.add({0, 0, apart}, 180);
      first.hold("dash");
      second.hold("dash");

      float least = apart;
      for (int tick = 0; tick < rate / 2; ++tick) {
        bout.tick();
        least = std::min(least, second.position().z - first.position().z);
      }
      EXPECT_NEAR(least, kTwoRadii + 0.03, 0.035) << rate << " Hz from " << apart;
    }
  }
}

TEST(Bodies, OneWhoFallsOnAHeadSlidesOffToTheGround) {
  Bout bout;
  const Contender& below = bout.add({});
  const Contender& above = bout.add({0, 4, 0});
  bout.run(1.5);
  EXPECT_EQ(above.state.grounded, 1);
  EXPECT_EQ(above.position().y, 0);
  EXPECT_EQ(below.position().y, 0);
  EXPECT_NEAR(distance(above.position(), below.position()), kTwoRadii + 0.1, 0.1);
}

TEST(Bodies, ACrowdPressedIntoACornerPushesNobodyThroughAWall) {
  const auto world = floor_with(
      {{Vec3{0, 0, -20}, Vec3{0.02F, 3, 0.02F}}, {Vec3{-20, 0, 0}, Vec3{0.02F, 3, 0.02F}}});
  Bout bout({boxer(), bake_boxer(boxer_text("combat.mass = 5000"))}, *world);
  for (int index = 0; index < 16; ++index) {
    const int row = index / 4;
    const Vec3 place{-0.4F - 0.8F * static_cast<float>(index % 4), 0,
                     -0.4F - 0.8F * static_cast<float>(row)};
    bout.add(place, 45, index < 8 ? 0 : 1).input.stick_forward = kFullStick;
  }

  float nearest_wall = 1;
  for (int tick = 0; tick < 180; ++tick) {
    bout.all[static_cast<std::size_t>(tick % 16)].hold(tick % 96 < 48 ? "dash" : "punch");
    bout.tick();
    for (const Contender& each : bout.all) {
      nearest_wall = std::min({nearest_wall, -each.position().x, -each.position().z});
    }
  }
  EXPECT_NEAR(nearest_wall, 0.3, 0.01);
  EXPECT_FALSE(bout.hits.empty());
}

}  // namespace
}  // namespace surefoot::test
