#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/match.hpp"

namespace surefoot::test {
namespace {

constexpr NetworkProfile kSteady{.round_trip = 0.1, .jitter = 0.005};
constexpr double kSkew = 200e-6;

// The player's continuous tick time, in a match that started at tick 0.
double shown_ticks(const Match& match, const Player& player) {
  const TickTime time = player.client.predicted_time(match.time_of(player)).value();
  return time.tick.value + static_cast<double>(time.fraction);
}

// Over the next two seconds on kSteady, no input is late, and none is over three ticks early.
void expect_inputs_just_in_time(Match& match, const Player& player) {
  const ServerCounters before = match.server.counters();
  for (int frame = 0; frame < 200; ++frame) {
    match.run(0.01);
    // 50 ms on the way is three ticks.
    ASSERT_GE(player.predicted().tick - match.server.now(), 3);
    ASSERT_LE(player.predicted().tick - match.server.now(), 6);
  }
  EXPECT_EQ(match.server.counters().ticks_waited, before.ticks_waited);
  EXPECT_EQ(match.server.counters().inputs_substituted, before.inputs_substituted);
}

TEST(Clock, FollowsASkewOf200PartsPerMillionFromAnyOrigin) {
  for (const double origin : {-5e4, 1e9}) {
    Match match(server_settings());
    Player& player = match.add_player(kSteady, forwards);
    player.origin = origin;
    player.speed = origin < 0 ? 1 - kSkew : 1 + kSkew;

    // Unsteered, it would be 3.6 ticks out by now.
    match.run(300);
    expect_inputs_just_in_time(match, player);
    EXPECT_EQ(player.corrections.size(), 0U);
  }
}

void expect_recovery_from(const std::function<void(Match&, Player&)>& stall) {
  for (const double skew : {-kSkew, kSkew}) {
    Match match(server_settings());
    Player& player = match.add_player(kSteady);
    player.speed = 1 + skew;
    match.run(5);

    stall(match, player);
    match.run(2 + 3);
    for (const Correction& correction : player.corrections) {
      EXPECT_EQ(correction.cause, CorrectionCause::kLateInput);
    }

    player.corrections.clear();
    expect_inputs_just_in_time(match, player);
    EXPECT_EQ(player.corrections.size(), 0U);
  }
}

TEST(Clock, IsBackOnTargetThreeSecondsAfterTheClientStalls) {
  expect_recovery_from(
      [](Match& match, Player& player) { player.frozen_until = match.time() + 2; });
}

TEST(Clock, IsBackOnTargetThreeSecondsAfterTheServerStalls) {
  expect_recovery_from([](Match& match, Player&) { match.stall_server(2); });
}

TEST(Clock, IsBackOnTargetThreeSecondsAfterTheLinkStalls) {
  expect_recovery_from([](Match& match, Player& player) { player.cut_until = match.time() + 2; });
}

TEST(Clock, IsNotMovedByPacketsHeldForTwoSeconds) {
  NetworkProfile holding = kSteady;
  holding.spike_period = 10;
  holding.spike_length = 2;
  Match match(server_settings());
  const Player& player = match.add_player(holding);

  match.run(12.5);
  expect_inputs_just_in_time(match, player);
}

TEST(Clock, FollowsAPathThatGetsLongerOrShorter) {
  for (const double first_round_trip : {0.0, 0.25, 0.8}) {
    Match match(server_settings());
    Player& player = match.add_player({.round_trip = first_round_trip});
    match.run(5);

    player.up = Link(kSteady, Random(1));
    player.down = Link(kSteady, Random(2));
    match.run(3);
    expect_inputs_just_in_time(match, player);
  }
}

TEST(Clock, TheDisplayedTimeKeepsWithinFivePercentOfRealTime) {
  constexpr double kFrame = 1.0 / 144;
  for (const char* profile : {"perfect", "bad", "spike"}) {
    for (const int tick_rate : {20, 60, 128}) {
      Match match(server_settings(tick_rate));
      const Player& player = match.add_player(network(profile), forwards);
      match.run(1);

      double worst = 0;
      while (match.time() < 17) {
        const double before = shown_ticks(match, player);
        match.run(kFrame);
        const double speed = (shown_ticks(match, player) - before) / (kFrame * tick_rate);
        worst = std::max(worst, std::abs(speed - 1));
      }
      EXPECT_LE(worst, 0.0501) << profile << " at " << tick_rate;
    }
  }
}

TEST(Clock, SettlesToExactlyRealTimeOnASteadyPath) {
  Match match(server_settings());
  const Player& player = match.add_player({.round_trip = 0.087}, forwards);
  match.run(8);

  for (int tenth = 0; tenth < 50; ++tenth) {
    const double before = shown_ticks(match, player);
    match.run(0.1);
    ASSERT_NEAR(shown_ticks(match, player) - before, 6, 0.001);
  }
}

TEST(Clock, AllowsForAHostThatTicksOnceAFrame) {
  Match match(server_settings(128));
  Player& player = match.add_player(kSteady, forwards);
  const auto run_frames = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      player.frozen_until = match.time() + 0.0333;
      match.run(0.0333 + 1e-9);
    }
  };

  run_frames(150);
  const std::uint64_t waited = match.server.counters().ticks_waited;
  run_frames(300);
  EXPECT_LT(match.server.counters().ticks_waited - waited, 10 * 128 / 100U);
}

TEST(Clock, APacketGoesWithEveryTickAndSixtyTimesASecondAtLeast) {
  for (const auto& [tick_rate, packets] : {std::pair{20, 60}, {60, 60}, {128, 128}}) {
    Match match(server_settings(tick_rate));
    const Player& player = match.add_player(network("bad"));
    const Player& spectator = match.add_spectator(network("bad"));
    match.run(20);

    EXPECT_NEAR(static_cast<double>(player.packets_sent) / 20, packets, 0.02 * packets);
    EXPECT_NEAR(static_cast<double>(spectator.packets_sent) / 20, 60, 0.1);
    EXPECT_FALSE(spectator.client.tick_due(match.time_of(spectator) + 1));
    EXPECT_FALSE(spectator.client.predicted_time(match.time_of(spectator)));
  }
}

}  // namespace
}  // namespace surefoot::test
