#include <gtest/gtest.h>

#include <limits>

#include "support/match.hpp"
#include "support/platforms.hpp"

namespace surefoot::test {
namespace {

Input standing(const State& /*state*/) {
  return {};
}

ServerSettings settings_on(const World& world, Tick start = {}) {
  ServerSettings settings = server_settings();
  settings.match.world = &world;
  settings.start_tick = start;
  return settings;
}

const World& hosted_world() {
  static const std::unique_ptr<World> world = make_world(hosted_deck());
  return *world;
}

// Over the last half second, which a remote view may still show.
void expect_same_platform(const Match& match, const Player& player) {
  for (int back = 0; back < 30; ++back) {
    const WorldQuery query{{match.server.now() - back, 0.5F}};
    const Placement truth = match.server.world().placement(1, query);
    const Placement seen = player.client.match().world->placement(1, query);
    ASSERT_EQ(seen.position, truth.position) << back;
    ASSERT_EQ(seen.yaw, truth.yaw) << back;
  }
}

TEST(Platforms, ARiderOfARotatingLiftIsAlwaysGroundedAndNeverCorrected) {
  const auto world = make_world({.platforms = {{deck(), shuttling({}, {0, 6, 0}, 2), 0.5F}}});
  Match match(settings_on(*world));
  const Player& player = match.add_player(network("bad"), [](const State& state) {
    return Input{.stick_forward = 60, .look = static_cast<Angle>(state.clock * 400)};
  });
  match.run(1);

  for (int tick = 0; tick < 400; ++tick) {
    match.run(1.0 / 60);
    ASSERT_EQ(match.state_of(player).platform, 1);
    ASSERT_EQ(player.predicted().grounded, 1);
  }
  EXPECT_TRUE(player.corrections.empty());
  EXPECT_EQ(player.states_wrong, 0U);
}

TEST(HostMoves, OneThatIsAnnouncedAheadCausesNoCorrection) {
  for (const Tick start : {Tick{}, Tick{} - 150}) {
    Match match(settings_on(hosted_world(), start));
    const Player& player = match.add_player(network("bad"), standing);
    match.run(1);

    ASSERT_TRUE(match.server.move_platform(1, {{at(0, 4, 0), 1}, 2, 0.75F, true}));
    match.run(2);
    expect_same_platform(match, player);
    match.run(1.5);

    EXPECT_EQ(match.state_of(player).position.y, at(0, 4, 0).y);
    EXPECT_TRUE(player.corrections.empty());
    EXPECT_EQ(hosted_world().placement(1, {{match.server.now()}}).position, Position{});
  }
}

TEST(HostMoves, OneThatStartsAtOnceIsCorrectedWithItsCauseAndThenAgreedOn) {
  Match match(settings_on(hosted_world()));
  const Player& player = match.add_player(network("bad"), standing);
  match.run(1);

  match.server.move_platform(1, {{at(6, 0, 0)}, 3});
  match.run(2);

  ASSERT_EQ(player.corrections.size(), 1U);
  EXPECT_EQ(player.corrections[0].cause, CorrectionCause::kPlatform);
  const State predicted = player.predicted();
  match.run(1);
  EXPECT_EQ(*match.truth(*player.client.owned(), predicted.tick), predicted);
}

TEST(HostMoves, ALaterOneTakesOverFromWhereThePlatformIs) {
  Server server(settings_on(hosted_world()));
  const auto x_at = [&](std::uint32_t tick) {
    return (server.world().placement(1, {{{tick}}}).position - Position{}).x;
  };

  server.move_platform(1, {{at(8, 0, 0)}, 4});
  server.move_platform(1, {{at(50, 0, 0)}, 1, 5});
  server.move_platform(1, {{at(-2, 0, 0)}, 1, 1});

  EXPECT_EQ(x_at(60), 2);
  EXPECT_EQ(x_at(90), 0);
  EXPECT_EQ(x_at(600), -2);

  server.move_platform(1, {{at(500, 0, 0)}, 1});
  EXPECT_EQ(x_at(600), 100);
}

TEST(HostMoves, ALateJoinerLearnsOfOneFromLongAgoAndOfOneToCome) {
  Match match(settings_on(hosted_world()));
  match.server.move_platform(1, {{at(1, 2, 3), -2}, 1});
  match.run(10);
  match.server.move_platform(1, {{at(9, 0, 0)}, 2, 1.5F});

  const Player& spectator = match.add_spectator(network("bad"));
  for (int second = 0; second < 3; ++second) {
    match.run(1);
    expect_same_platform(match, spectator);
  }
}

TEST(HostMoves, APlatformMayBeMovedOnEveryTickThroughAnOutage) {
  Match match(settings_on(hosted_world()));
  Player& player = match.add_player(network("bad"), standing);
  match.run(1);

  // More than the log keeps.
  for (int tick = 1; tick <= 1500; ++tick) {
    const float time = static_cast<float>(tick) / 60;
    ASSERT_TRUE(match.server.move_platform(1, {{at(sine(time), time, 0), time}, 0, 0.9F}));
    player.cut_until = tick == 700 ? match.time() + 0.3 : player.cut_until;
    match.run(1.0 / 60);
  }

  expect_same_platform(match, player);
  EXPECT_TRUE(player.corrections.empty());
  EXPECT_NEAR((match.state_of(player).position - Position{}).y, 25 - 0.9, 0.1);
}

TEST(HostMoves, TakeNoBytesOnceTheClientHasThem) {
  const auto bytes_of = [](const World& world) {
    Match match(settings_on(world));
    match.add_spectator(network("bad"));
    match.server.move_platform(1, {{at(1, 0, 0)}, 9});
    match.run(1);

    std::size_t bytes = 0;
    match.on_snapshot = [&](const Player&, std::span<const std::byte> sent) {
      bytes += sent.size();
    };
    match.run(1);
    return bytes;
  };
  EXPECT_EQ(bytes_of(hosted_world()), bytes_of(*make_triangle_world(deck())));
}

TEST(HostMoves, OneThatCannotBeMadeIsRefused) {
  Server server(settings_on(hosted_world()));
  EXPECT_FALSE(server.move_platform(kNoPlatform, {}));
  EXPECT_FALSE(server.move_platform(2, {}));
  EXPECT_FALSE(server.move_platform(1, {.seconds = -1}));
  EXPECT_FALSE(server.move_platform(1, {.delay = std::numeric_limits<float>::quiet_NaN()}));

  // Ten seconds' worth at 60 Hz.
  int taken = 0;
  for (int call = 0; call < 1000; ++call) {
    taken += server.move_platform(1, {}) ? 1 : 0;
  }
  EXPECT_EQ(taken, 600);
}

}  // namespace
}  // namespace surefoot::test
