#include <gtest/gtest.h>

#include "collision/placement.hpp"
#include "support/platforms.hpp"
#include "support/solo.hpp"

namespace surefoot::test {
namespace {

constexpr std::array<int, 3> kRideRates{20, 60, 240};

// Covers 2.4 m in height and 10 m across, and faces along Z.
std::vector<Triangle> door_leaf() {
  return block({-5, 0, -0.05F}, {5, 2.4F, 0.05F});
}

Actor rider_on(const World& world, Position feet, int tick_rate) {
  return {.world = world, .position = feet, .tick_rate = tick_rate, .platform = 1};
}

Vec3 on_platform(const Actor& actor) {
  return in_space_of(actor.world.placement(1, actor.now()), actor.position);
}

bool touches_anything(const Actor& actor) {
  std::array<Contact, 1> contact;
  return actor.world.overlap({actor.position + kUp * 0.71F, 0.79F, 0.3F}, contact, actor.now()) > 0;
}

TEST(Riding, AStillRiderNeverLeavesItsSpotOnARotatingLift) {
  const auto world = make_world({.platforms = {{deck(), shuttling({}, {3, 9, 0}, 2), 0.6F}}});
  for (const int tick_rate : kRideRates) {
    Actor actor = rider_on(*world, at(7, 0, 3), tick_rate);
    for (int tick = 0; tick < 3000; ++tick) {
      actor.tick();
      ASSERT_TRUE(actor.grounded && actor.platform == 1) << tick;
      ASSERT_LT(distance(on_platform(actor), {7, 0, 3}), 0.0006F) << tick;
      ASSERT_EQ(length(actor.velocity), 0) << tick;
    }
    EXPECT_EQ(actor.yaw, angle_from_radians(world->placement(1, actor.now()).yaw));
  }
}

TEST(Riding, WalkingAddsToTheRideAndTheVelocityLeavesItOut) {
  const auto world = make_world({.platforms = {{deck(), shuttling({}, {300, 0, 0}, 30)}}});
  for (const int tick_rate : kRideRates) {
    Actor actor = rider_on(*world, {}, tick_rate);
    EXPECT_EQ(actor.run(kForward * 4, 2), 0);
    EXPECT_LT(distance(actor.feet(), {60, 0, 8}), 0.005F);
    EXPECT_LT(distance(actor.velocity, kForward * 4), 0.001F);
  }
}

TEST(Riding, AJumpTakesThePlatformsVelocityAndLandsWhereItLeft) {
  for (const Vec3 velocity : {Vec3{3, 0, 0}, Vec3{0, 2, 0}, Vec3{0, -2, 1}, Vec3{0, 8, 0}}) {
    const auto world =
        make_world({.platforms = {{deck(), shuttling({}, velocity * 9, length(velocity))}}});
    Actor actor = rider_on(*world, {}, 60);

    actor.jump(5);
    actor.tick();
    EXPECT_EQ(actor.platform, kNoPlatform);
    EXPECT_LT(distance(actor.velocity, velocity + kUp * (5 - 20.0F / 60)), 0.02F);

    // 2 * 5 / 20 seconds in all.
    EXPECT_NEAR(1 + actor.run({}, 1), 30, 1);
    EXPECT_EQ(actor.platform, 1);
    EXPECT_LT(length(on_platform(actor)), 0.06F);
  }
}

TEST(Riding, VerticalRootMotionRisesAsFarAboveALiftAsAboveTheGround) {
  const CharacterPtr climber = bake_takes(R"(
clips.climb = { file = "takes", take = "climb", rises = true, root = "joint" }
states.climb = { play = "climb", drive = { up = "root" } }
)",
                                          {straight_take("climb", 1, {0, 1.2F, 0.5F})});

  for (const Vec3 velocity : {Vec3{0, 2, 0}, Vec3{0, -2, 0}, Vec3{3, 0, 0}}) {
    const auto world =
        make_world({.platforms = {{deck(), shuttling({}, velocity * 9, length(velocity))}}});
    Solo solo(climber, 60, 0, *world);
    solo.run(1);
    EXPECT_LT(distance(solo.position() - velocity, {0, 1.2F, 0.5F}), 0.005F);
  }
}

TEST(Riding, WalkingOffKeepsThePlatformsVelocity) {
  const auto world = make_world({.platforms = {{deck(), shuttling({}, {30, 0, 0}, 3)}}});
  Actor actor = rider_on(*world, at(0, 0, 9), 60);

  EXPECT_GT(actor.run(kForward * 4, 0.5F), 0);
  EXPECT_LT(distance(horizontal(actor.velocity), {3, 0, 4}), 0.02F);
}

TEST(Riding, AFixedWallScrapesARiderOffItsPlatform) {
  const auto world = make_world(
      {block({-20, 0.1F, 2}, {20, 3, 2.1F}), {}, {{deck(), shuttling({}, {0, 0, 50}, 5)}}});
  for (const int tick_rate : kRideRates) {
    Actor actor = rider_on(*world, {}, tick_rate);
    EXPECT_EQ(actor.run({}, 2), 0);
    EXPECT_NEAR(actor.feet().z, 1.7, 0.006);
    EXPECT_GT(actor.run({}, 1), 0);
  }
}

TEST(Doors, ADoorPushesABodyAheadOfItAtAnySpeed) {
  for (const float speed : {0.5F, 5.0F, 50.0F}) {
    Shapes floor;
    floor.floor({-99, 0, -99}, {99, 0, 99});
    const auto world = make_world(
        {floor.triangles, {}, {{door_leaf(), shuttling({0, 0, -0.4F}, {0, 0, 79.6F}, speed)}}});
    for (const int tick_rate : kRideRates) {
      SCOPED_TRACE(testing::Message() << speed << " " << tick_rate);
      Actor actor{*world, {}, tick_rate};

      EXPECT_EQ(actor.run({}, 1), 0);
      EXPECT_NEAR(actor.feet().z, speed - 0.4 + 0.05 + 0.3, 0.006);
      EXPECT_EQ(actor.platform, kNoPlatform);
    }
  }
}

TEST(Doors, NothingTunnelsThroughAnOncomingDoorAtFiftyMetresASecond) {
  Shapes floor;
  floor.floor({-99, 0, -99}, {99, 0, 99});
  for (const float speed : {1.0F, 10.0F, 50.0F}) {
    const auto world = make_world(
        {floor.triangles, {}, {{door_leaf(), shuttling({0, 0, 9}, {0, 0, -90}, speed)}}});
    for (const int tick_rate : kRideRates) {
      for (const bool jumps : {false, true}) {
        Actor actor{*world, {}, tick_rate};
        if (jumps) {
          actor.velocity = kForward * 50;
          actor.jump(4);
        }
        for (int tick = 0; tick < tick_rate; ++tick) {
          actor.tick(kForward * 50);
          ASSERT_LT(on_platform(actor).z, -0.349F) << speed << " " << tick_rate << " " << jumps;
        }
      }
    }
  }
}

TEST(Doors, ADoorWithNoRoomToPushPassesThroughAndTheWallHolds) {
  Shapes room;
  room.floor({-99, 0, -99}, {99, 0, 99});
  room.wall({-9, 0, 1}, {9, 0, 1}, 3);
  for (const float speed : {1.0F, 20.0F}) {
    const auto world =
        make_world({room.triangles, {}, {{door_leaf(), shuttling({0, 0, -1}, {0, 0, 99}, speed)}}});
    for (const int tick_rate : kRideRates) {
      Actor actor{*world, {}, tick_rate};
      for (int tick = 0; tick < 3 * tick_rate; ++tick) {
        actor.tick(kForward * 2);
        ASSERT_LT(actor.feet().z, 0.7F) << speed << " " << tick_rate;
        ASSERT_EQ(actor.position.y, 0);
      }
      EXPECT_FALSE(touches_anything(actor));
    }
  }
}

TEST(Doors, ALiftThatComesDownOnABodyLeavesItOnTop) {
  Shapes floor;
  floor.floor({-99, 0, -99}, {99, 0, 99});
  const std::vector<Waypoint> path{{{at(0, 3, 0)}, 0, 1.4F}, {{at(0, 0.2F, 0)}, 9, 1}};
  const auto world = make_world({floor.triangles, {}, {{deck(), path}}});
  for (const int tick_rate : kRideRates) {
    Actor actor{*world, at(1, 0, 2), tick_rate};
    for (int tick = 0; tick < 2 * tick_rate; ++tick) {
      actor.tick();
      ASSERT_GE(actor.position.y, 0);
    }
    EXPECT_NEAR(actor.feet().y, 0.2, 1e-3);
    EXPECT_EQ(actor.platform, 1);
    EXPECT_FALSE(touches_anything(actor));
  }
}

TEST(Doors, ALiftThatRisesToACeilingDropsItsRiderBeneathIt) {
  const auto world = make_world(
      {block({-20, -1, -20}, {20, 4, 20}), {}, {{deck(), shuttling({}, {0, 20, 0}, 2)}}});
  for (const int tick_rate : kRideRates) {
    Actor actor = rider_on(*world, at(1, 0, 2), tick_rate);
    for (int tick = 0; tick < 4 * tick_rate; ++tick) {
      actor.tick();
      ASSERT_LT(actor.feet().y, 4 - 1.8 + 0.001);
    }
    EXPECT_NEAR(actor.feet().y, -1, 1e-3);
    EXPECT_FALSE(touches_anything(actor));
  }
}

TEST(Filters, ABodyMeetsOnlyItsOwnGroups) {
  Shapes shapes;
  shapes.wall({-9, 0, 2}, {9, 0, 2}, 3);
  shapes.floor({-99, 0, -99}, {99, 0, 99});
  const auto world =
      make_world({shapes.triangles, {2, 2}, {{door_leaf(), {{{at(0, 0, 5)}}}, 0, 0, 4}}});

  for (const auto& [groups, reached] : {std::pair(1 + 2 + 4, 1.7), {1 + 4, 4.65}, {1, 8}}) {
    Actor actor{.world = *world, .body = {.collides = static_cast<Groups>(groups)}};
    actor.run(kForward * 4, 2);
    EXPECT_NEAR(actor.feet().z, reached, 0.006);
  }
}

}  // namespace
}  // namespace surefoot::test
