#include <gtest/gtest.h>

#include <map>

#include "collision/placement.hpp"
#include "lab/levels/shapes.hpp"
#include "lab/measure/body_meter.hpp"
#include "lab/measure/snap_meter.hpp"
#include "surefoot/level.hpp"
#include "surefoot/pose.hpp"
#include "view/screen.hpp"

namespace surefoot::test {
namespace {

constexpr PlatformId kDeck = 1;

Platform deck(Vec3 low, Vec3 high, Vec3 velocity, float spin) {
  constexpr float kSeconds = 60;
  Shapes shapes;
  shapes.box(low, high);
  return {shapes.triangles,
          {{{}, 0, kSeconds}, {{Position{} + velocity * kSeconds}, 0, kSeconds}},
          spin};
}

// A client of the character in slot 0, with its own measures of it.
struct Onlooker {
  Onlooker(const Player& player, const Character& character)
      : player(player),
        world(*player.client.match().world),
        view(player.client),
        body(character, world, measures) {}

  const Displayed& look(const Match& match) {
    const Displayed& shown = view.update(match.time()).front();
    body.add({match.time(), shown.position, shown.yaw, shown.joints, shown.contacts,
              view.world_query()});
    worst_snap =
        std::max(worst_snap, snap.add(shown, match.time(), world, view.world_query()).value_or(0));
    return shown;
  }

  Placement deck_as_drawn() const { return world.placement(kDeck, view.world_query()); }

  Vec3 on_deck(const Displayed& shown, JointIndex joint) const {
    const Placement drawn = deck_as_drawn();
    return in_space_of(drawn, shown.position) +
           turned(shown.joints[joint].translation, shown.yaw - drawn.yaw);
  }

  const Player& player;
  const World& world;
  View view;
  BodyMeasures measures;
  BodyMeter body;
  SnapMeter snap;
  float worst_snap = 0;
};

// The rider, another player, who is shown the platforms ahead of the rider, and a spectator.
class Riders : public testing::Test {
 protected:
  void start(const LevelGeometry& level, Position place, const Script& script) {
    world = make_world(level);
    match.emplace(settings_for(mannequin(), *world));
    const NetworkProfile link{.round_trip = 0.15, .jitter = 0.02, .loss = 0.05};
    onlookers.emplace_back(match->add_player(link, script), *mannequin());
    onlookers.emplace_back(match->add_player(link, standing), *mannequin());
    onlookers.emplace_back(match->add_spectator(link), *mannequin());
    match->server.teleport({0}, place, 0);
    match->run(1.5);
  }

  void watch(double seconds, const std::function<void(std::size_t, const Displayed&)>& each = {}) {
    for (std::int64_t left = round_to_int(seconds * 144); left > 0; --left) {
      match->run(1.0 / 144);
      for (std::size_t index = 0; index < onlookers.size(); ++index) {
        const Displayed& shown = onlookers[index].look(*match);
        if (each) {
          each(index, shown);
        }
      }
    }
  }

  std::unique_ptr<World> world;
  std::optional<Match> match;
  std::deque<Onlooker> onlookers;
};

TEST_F(Riders, StandStillOnATurningLiftOnEveryScreen) {
  start({.platforms = {deck({-9, -1, -9}, {9, 0, 9}, kUp * 2, 45 * kDegree)}},
        position_from_metres(3, 0.1, 0),
        [](const State& state) { return Input{.look = state.yaw}; });
  watch(0.5);
  const std::size_t corrections = onlookers[0].player.corrections.size();

  std::map<std::pair<std::size_t, JointIndex>, Vec3> first;
  float farthest = 0;
  watch(4, [&](std::size_t index, const Displayed& shown) {
    ASSERT_EQ(shown.source.from->grounded, 1);
    ASSERT_EQ(shown.platform, kDeck);
    ASSERT_LT(length(shown.velocity), 0.05);
    ASSERT_NEAR(in_space_of(onlookers[index].deck_as_drawn(), shown.position).y, 0, 0.005);
    for (const Leg& leg : mannequin()->rig.legs) {
      const Vec3 ankle = onlookers[index].on_deck(shown, leg.ankle);
      farthest = std::max(
          farthest, distance(ankle, first.try_emplace({index, leg.ankle}, ankle).first->second));
    }
  });

  EXPECT_LT(farthest, 0.005);
  EXPECT_EQ(onlookers[0].player.corrections.size(), corrections);
  // The other player sees the lift more than a round trip, or 30 cm, ahead of the rider's states.
  const Displayed& seen = onlookers[1].look(*match);
  EXPECT_GT((seen.position - seen.source.from->position).y, 0.3);
}

TEST_F(Riders, WalkAndJumpOnALiftWithoutLeavingItsSpace) {
  const std::vector<std::string>& buttons = mannequin()->graph.buttons;
  const auto jump = static_cast<std::uint16_t>(
      1U << (std::find(buttons.begin(), buttons.end(), "jump") - buttons.begin()));
  start({.platforms = {deck({-19, -1, -19}, {19, 0, 19}, {1, 2, 0}, 20 * kDegree)}},
        position_from_metres(0, 0.1, -5), [jump](const State& state) {
          return Input{.stick_forward = 60, .buttons = state.clock == 200 ? jump : std::uint16_t{}};
        });

  std::array<float, 3> highest{};
  watch(4, [&](std::size_t index, const Displayed& shown) {
    ASSERT_EQ(shown.platform, kDeck);
    const float height = in_space_of(onlookers[index].deck_as_drawn(), shown.position).y;
    highest[index] = std::max(highest[index], height);
  });

  EXPECT_GT(highest[0], 0.3);
  for (std::size_t index = 0; index < onlookers.size(); ++index) {
    const BodyMeasures& measures = onlookers[index].measures;
    EXPECT_NEAR(highest[index], highest[0], 0.02);
    EXPECT_GT(measures.slide.count(), 10);
    EXPECT_LT(measures.slide.max(), 0.01);
    EXPECT_GT(measures.planted_share(), 0.9);
    EXPECT_LT(measures.penetration.percentile(0.99), 0.01);
  }
}

TEST_F(Riders, CrossAMovingWalkwayWithNoSnapAndNoFootDragged) {
  Shapes floor;
  floor.floor({-200, 0, -50}, {200, 0, 50});
  start({floor.triangles, {}, {deck({-100, 0, 4}, {100, 0.05F, 6}, kLeft * 2, 0)}}, {},
        [](const State& /*state*/) { return Input{.stick_forward = 60}; });

  std::array<std::vector<PlatformId>, 3> ridden;
  watch(6, [&](std::size_t index, const Displayed& shown) {
    if (ridden[index].empty() || ridden[index].back() != shown.platform) {
      ridden[index].push_back(shown.platform);
    }
  });

  for (std::size_t index = 0; index < onlookers.size(); ++index) {
    EXPECT_EQ(ridden[index], (std::vector{kNoPlatform, kDeck, kNoPlatform}));
    EXPECT_LT(onlookers[index].worst_snap, 0.04);
    EXPECT_LT(onlookers[index].measures.slide.max(), index == 0 ? 0.01 : 0.02);
    EXPECT_GT(onlookers[index].measures.planted_share(), 0.8);
  }
}

TEST(BodyMeterOnAPlatform, SeesAFootThatStaysBehindInTheWorld) {
  const auto world = make_world({.platforms = {deck({-9, -1, -9}, {9, 0, 9}, kLeft * 2, 0)}});
  const Character& character = *mannequin();
  std::vector<Transform> joints(character.skeleton.parents.size());
  Poser(mannequin(), 60).pose({.state = character.graph.first_state}, 0, joints);

  for (const double speed : {0, 2}) {
    BodyMeasures measures;
    BodyMeter meter(character, *world, measures);
    for (std::uint32_t tick = 0; tick <= 30; ++tick) {
      meter.add(
          {tick / 60.0, position_from_metres(speed * tick / 60, 0, 0), 0, joints, 0xF, {{{tick}}}});
    }
    meter.cut();
    EXPECT_EQ(measures.slide.count(), 4);
    EXPECT_NEAR(measures.slide.max(), (2 - speed) / 2, 0.005);
  }
}

}  // namespace
}  // namespace surefoot::test
