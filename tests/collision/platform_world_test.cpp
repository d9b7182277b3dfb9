#include <gmock/gmock.h>

#include <limits>

#include "asset/serialise.hpp"
#include "collision/placement.hpp"
#include "support/platforms.hpp"

namespace surefoot::test {
namespace {

float height_at(const World& world, std::uint32_t tick, float fraction = 0) {
  return (world.placement(1, {{{tick}, fraction}}).position - Position{}).y;
}

TEST(PlatformWorld, APathPausesTravelsAndEases) {
  const auto world =
      make_world({.platforms = {{deck(), {{{at(0, 0, 0)}, 1, 2}, {{at(0, 4, 0)}, 1, 4, true}}}}});

  EXPECT_EQ(height_at(*world, 59), 0);
  EXPECT_NEAR(height_at(*world, 90), 1, 1e-3);
  EXPECT_NEAR(height_at(*world, 90, 0.5F), 1 + 1.0 / 60, 1e-3);
  EXPECT_EQ(height_at(*world, 200), 4);
  // A quarter of the way, the easing has covered 3/16 - 2/64.
  EXPECT_NEAR(height_at(*world, 300), 4 * (1 - 0.15625), 1e-3);
  EXPECT_NEAR(height_at(*world, 480 + 90), 1, 1e-3);
}

TEST(PlatformWorld, NothingJumpsWhereTheTickCounterWraps) {
  const auto world = make_world({.platforms = {{deck(), shuttling({}, {0, 7, 0}, 2), -0.7F}}});
  for (Tick tick = Tick{} - 5; tick < Tick{5}; tick = tick + 1) {
    const Placement from = world->placement(1, {{tick}});
    const Placement to = world->placement(1, {{tick + 1}});
    EXPECT_NEAR(length(to.position - from.position), 2.0 / 60, 3e-4);
    EXPECT_NEAR(wrap_angle(to.yaw - from.yaw), -0.7 / 60, 1e-5);
  }
}

TEST(PlatformWorld, NoRaySlipsThroughAnEdgeOrAVertexOfATurningPlatform) {
  Shapes shapes;
  shapes.terrain({-2, 0, -2}, 0.5F, 8, 8,
                 [](int column, int row) { return 0.1F * static_cast<float>(column * row % 3); });
  const auto world = make_world({.platforms = {{shapes.triangles, {{{at(9e4F, 0, 5)}}}, 1}}});

  for (std::uint32_t tick = 0; tick < 300; tick += 7) {
    const WorldQuery query{{{tick}}};
    for (int x = -7; x <= 7; ++x) {
      for (int z = -7; z <= 7; ++z) {
        const Vec3 local{0.25F * static_cast<float>(x), 1, 0.25F * static_cast<float>(z)};
        const auto hit = world->cast_down(in_world(world->placement(1, query), local), 2, query);
        ASSERT_TRUE(hit && hit->platform == 1) << tick << " " << x << " " << z;
      }
    }
  }
}

TEST(PlatformWorld, AContactTurnsWithItsPlatform) {
  // The face that looked along +Z looks along +X.
  const auto world =
      make_world({.platforms = {{block({-5, 0, -1}, {5, 3, 1}), {{{at(2, 0, 0), kPi / 2}}}}}});

  std::array<Contact, 1> contact;
  ASSERT_EQ(world->overlap({at(3.2F, 1, 4), 1, 0.3F}, contact), 1U);
  EXPECT_LT(distance(contact[0].normal, kLeft), 1e-5F);
  EXPECT_NEAR(contact[0].depth, 0.1, 1e-3);
  EXPECT_EQ(contact[0].platform, 1);
  EXPECT_FALSE(world->platform_travel({at(20, 1, 0), 1, 0.3F}, {}));
}

TEST(PlatformWorld, ALevelSurvivesItsBytes) {
  const LevelGeometry level{deck(), {2, 4}, {{deck(), shuttling({}, {1, 2, 3}, 1), 0.5F, 0, 8}}};
  const auto [copy, problem] = deserialise_level(serialise_level(level));

  ASSERT_EQ(problem, "");
  EXPECT_EQ(copy.groups, level.groups);
  EXPECT_EQ(copy.platforms.at(0).groups, 8);
  EXPECT_EQ(make_world(copy)->placement(1, {{{77}}}).position,
            make_world(level)->placement(1, {{{77}}}).position);
}

TEST(PlatformWorld, APlatformThatCannotWorkIsRefused) {
  const auto problem = [](const Platform& platform) {
    return find_problem(LevelGeometry{.platforms = {platform}});
  };
  using testing::HasSubstr;
  EXPECT_THAT(problem({{}, {{}}}), HasSubstr("no triangles"));
  EXPECT_THAT(problem({deck()}), HasSubstr("no path"));
  EXPECT_THAT(problem({deck(), {{}, {}}}), HasSubstr("travel"));
  EXPECT_THAT(problem({deck(), {{}}, std::numeric_limits<float>::quiet_NaN()}), HasSubstr("spin"));
  EXPECT_THAT(problem({deck(), {{}}, 1, 1}), HasSubstr("host_reach"));
  EXPECT_EQ(problem({deck(), {{}}, 1}), nullptr);
}

}  // namespace
}  // namespace surefoot::test
