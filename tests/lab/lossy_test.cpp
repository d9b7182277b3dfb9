#include <gtest/gtest.h>

#include "lab/lossy/follower.hpp"
#include "lab/measure/scoreboard.hpp"
#include "support/solo.hpp"

namespace surefoot::test {
namespace {

// A runner, and what an observer makes of it from the updates that it is given.
struct Observed {
  Observed() { deliver(send({}, true)); }

  struct Sent {
    State state;
    lossy::Update update;
  };

  Sent send(const Input& input, bool refresh = false) {
    const State before = runner.state;
    runner.tick(input);
    return {runner.state,
            lossy::update_between(runner.character->graph, before, runner.state, refresh)};
  }

  void deliver(const Sent& sent) {
    seen = follower.follow(lossy::without_animation(sent.state), sent.update);
    EXPECT_TRUE(is_valid(*runner.character, seen));
  }

  void run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      deliver(send(kForwardStick));
    }
  }

  int forward_error() const { return runner.state.parameters[1] - seen.parameters[1]; }
  int phase_error() const { return static_cast<std::int16_t>(runner.state.phase - seen.phase); }

  Solo runner{mannequin()};
  MatchSettings match{{mannequin()}, &flat_world()};
  lossy::Follower follower{*mannequin(), match};
  State seen;
};

SimMeasures play(Mode mode, const NetworkProfile& network, int players = 2, double seconds = 6) {
  Warnings warnings;
  const Level level = open_level("flat", warnings).value();
  return simulate({.characters = {mannequin()},
                   .level = &level,
                   .spawns = find_spawns(level, mannequin()->body, {}, players).value(),
                   .mode = mode,
                   .network = network,
                   .bot = players == 2 ? BotKind::kZigzag : BotKind::kWander,
                   .fps = 60,
                   .viewers = players == 2 ? 1 : 0},
                  seconds);
}

TEST(Lossy, WithNoLossTheErrorIsOnlyRounding) {
  Observed observed;
  for (int tick = 0; tick < 300; ++tick) {
    observed.run(1);
    ASSERT_LE(std::abs(observed.forward_error()), lossy::kParameterQuantum / 2);
    ASSERT_LE(std::abs(observed.phase_error()), lossy::kPhaseQuantum / 2);
  }
}

TEST(Lossy, ALostDeltaStaysLostUntilTheRefresh) {
  Observed observed;
  observed.run(2);
  const int before = observed.runner.state.parameters[1];
  const int lost = observed.send(kForwardStick).state.parameters[1] - before;
  ASSERT_GT(lost, 10 * lossy::kParameterQuantum);

  observed.run(50);
  EXPECT_NEAR(observed.forward_error(), lost, 2 * lossy::kParameterQuantum);

  observed.deliver(observed.send(kForwardStick, true));
  observed.run(30);
  EXPECT_LE(std::abs(observed.forward_error()), lossy::kParameterQuantum / 2);
  EXPECT_LE(std::abs(observed.phase_error()), lossy::kPhaseQuantum / 2);
}

TEST(Lossy, ALateDeltaStillCountsAndADuplicateDoesNot) {
  Observed observed;
  observed.run(2);
  const Observed::Sent late = observed.send(kForwardStick);
  observed.run(3);
  observed.deliver(late);
  observed.deliver(late);

  observed.run(40);
  EXPECT_LE(std::abs(observed.forward_error()), lossy::kParameterQuantum / 2);
}

TEST(Lossy, AMissedSwitchIsBlendedIntoByTheNextPacket) {
  Observed observed;
  observed.run(60);
  observed.send(observed.runner.press("dash", kForwardStick));
  observed.run(1);

  EXPECT_EQ(state_name(*mannequin(), observed.seen.state), "dash");
  EXPECT_EQ(observed.seen.record_count, 1);
}

TEST(Lossy, ThePoseDriftsAndTheIkFightsItWhileTheRootStaysExact) {
  const NetworkProfile bad = network_profile("bad").value();
  const SimMeasures exact = play(Mode::kPredicted, bad);
  const SimMeasures lossy = play(Mode::kLossy, bad);

  EXPECT_EQ(lossy.state_hash, exact.state_hash);
  EXPECT_GT(lossy.states_compared, 100);
  EXPECT_EQ(lossy.states_differing, 0);
  EXPECT_EQ(lossy.corrections.count(), 0);

  EXPECT_GT(lossy.remote_pose_error.mean(), 5 * exact.remote_pose_error.mean());
  EXPECT_GT(lossy.without_ik.remote.slide.mean(), exact.without_ik.remote.slide.mean());
  EXPECT_GT(lossy.remote_ik_pull.mean(), exact.remote_ik_pull.mean());
}

TEST(Lossy, ThePoseDriftsAfterASpikeThatDropsPacketsButNotAfterOneThatHoldsThem) {
  // Spikes come at 1, 2 and 3 s, and the third drops.
  const NetworkProfile spiky{.round_trip = 0.08, .spike_period = 1, .spike_length = 0.35};
  const auto drift = [&](double seconds) {
    return play(Mode::kLossy, spiky, 2, seconds).remote_pose_error.mean() -
           play(Mode::kPredicted, spiky, 2, seconds).remote_pose_error.mean();
  };

  EXPECT_LT(drift(2.9), 0.002);
  EXPECT_GT(drift(4.5), 0.005);
}

TEST(Lossy, ASnapshotOfSeveralPacketsArrivesWhole) {
  const SimMeasures crowd = play(Mode::kLossy, network_profile("perfect").value(), 70, 0.1);

  EXPECT_GE(crowd.states_compared, 70 * 69 * 4);
  EXPECT_EQ(crowd.states_differing, 0);
}

}  // namespace
}  // namespace surefoot::test
