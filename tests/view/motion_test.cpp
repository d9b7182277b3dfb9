#include <gtest/gtest.h>

#include "lab/measure/snap_meter.hpp"
#include "lab/measure/tally.hpp"
#include "support/files.hpp"
#include "view/screen.hpp"

namespace surefoot::test {
namespace {

// Moves the character 30 cm and its stride on by a third, once, behind the client's back.
class Jolt : public Stepper {
 public:
  State advance(const StepContext& context, const State& state, const Input& input,
                const Effects& effects, StepTrace& trace) const override {
    State next = Stepper::advance(context, state, input, effects, trace);
    if (next.clock == 150) {
      next.position = next.position + kLeft * 0.3F;
      next.phase += kWholePhase / 3;
    }
    return next;
  }
};

Input zigzag(const State& state) {
  return {.stick_forward = static_cast<std::int8_t>(state.clock / 24 % 2 == 0 ? 127 : -127)};
}

TEST(View, AThirtyCentimetreCorrectionIsEasedInRootAndPose) {
  const Jolt jolt;
  ServerSettings settings = settings_for(mannequin());
  settings.stepper = &jolt;
  Match match(settings);
  const Player& player = match.add_player(network("broadband"), forwards);
  match.run(1);

  Screen screen(match, player, {.foot_ik = false});
  const JointIndex ankle = mannequin()->rig.legs[0].ankle;
  SnapMeter meter;
  float worst_snap = 0;
  double since = 0;
  Vec3 last_ankle = screen.frame(0).joints[ankle].translation;
  screen.watch(3, 144, [&](const Displayed& shown) {
    worst_snap = std::max(worst_snap, meter.add(shown, match.time(), flat_world(), {}).value_or(0));
    since += player.corrections.empty() ? 0 : 1 / 144.0;
    if (since > 0.3) {
      EXPECT_NEAR(root_of(shown).x, 0.3, 0.01);
    }
    // Unsmoothed, a third of a stride moves it by over half a metre.
    EXPECT_LT(distance(shown.joints[ankle].translation, last_ankle), 0.1);
    last_ankle = shown.joints[ankle].translation;
  });

  ASSERT_EQ(player.corrections.size(), 1);
  EXPECT_GT(since, 1);
  EXPECT_GT(worst_snap, 0.005);
  EXPECT_LE(worst_snap, 0.02);
}

TEST(View, ATeleportSnapsForTheOwnerAndForObservers) {
  for (const bool as_owner : {true, false}) {
    Match match(settings_for(mannequin()));
    const Player& player = match.add_player(network("broadband"), standing);
    const Player& observer = match.add_spectator(network("broadband"));
    match.run(1);
    Screen screen(match, as_owner ? player : observer);
    screen.watch(0.5, 144);

    match.server.teleport(*player.client.owned(), position_from_metres(3, 0, 0), 0);
    int snaps = 0;
    screen.watch(1, 144, [&](const Displayed& shown) {
      snaps += shown.teleported ? 1 : 0;
      EXPECT_EQ(root_of(shown).x, snaps > 0 ? 3 : 0);
    });
    EXPECT_EQ(snaps, 1);
  }
}

TEST(View, SteadyMotionIsSteadyAtAnyTickRateAndWithUnevenFrames) {
  for (const int rate : {20, 60, 240}) {
    Match match(server_settings(rate));
    const Player& player = match.add_player(network("broadband"), forwards);
    match.run(3);

    Screen screen(match, player);
    Random random(3);
    float last = root_of(screen.frame(0)).z;
    for (int frame = 0; frame < 300; ++frame) {
      const float seconds = random.between(0.002F, 0.04F);
      const Displayed& shown = screen.frame(seconds);
      // The clock may run a few percent off while it steers.
      EXPECT_NEAR(root_of(shown).z - last, 4 * seconds, 0.25 * seconds + 0.001) << rate;
      EXPECT_LE(player.predicted().tick - shown.time.tick, 1);
      last = root_of(shown).z;
    }
  }
}

void expect_an_observer_sees_the_whole_roll(const CharacterPtr& character, float metres) {
  Match match(settings_for(character));
  const std::uint16_t roll = button_mask(*character, "roll").value();
  match.add_player(network("bad"), [roll](const State& state) {
    return Input{.buttons = state.clock == 180 ? roll : std::uint16_t{0}};
  });
  const Player& observer = match.add_spectator(network("bad"));
  match.run(1);

  Screen screen(match, observer);
  float last = 0;
  screen.watch(5, 144, [&](const Displayed& shown) {
    EXPECT_GE(root_of(shown).z, last - 0.001);
    last = root_of(shown).z;
  });
  EXPECT_NEAR(last, metres, 0.01);
}

TEST(View, AnObserverSeesARollTravelItsDistanceAndNeverStepBack) {
  expect_an_observer_sees_the_whole_roll(
      bake_takes(R"~(
    inputs.buttons = ["roll"]
    clips.idle = { file = "takes", take = 0, loop = true }
    clips.roll = { file = "takes", take = 1 }
    states = { idle = { play = "idle" }, roll = { play = "roll" } }
    transitions = [
      { from = "idle", to = "roll", when = "pressed(roll)" },
      { from = "roll", to = "idle", when = "finished", carry = false },
    ])~",
                 {straight_take("idle", 1, {}), straight_take("roll", 0.8F, kForward * 3)}),
      3);
}

TEST(View, AnObserverSeesARealRollTravelItsDistanceAndNeverStepBack) {
  SKIP_WITHOUT_DATA();
  expect_an_observer_sees_the_whole_roll(quaternius(), 4.991F);
}

TEST(View, TheDelayOfRemotesAdaptsToTheLink) {
  const auto delay_on = [](const NetworkProfile& profile) {
    Match match(server_settings());
    match.add_player(network("perfect"));
    const Player& observer = match.add_spectator(profile);
    match.run(1);
    Screen screen(match, observer);
    screen.watch(20, 120);
    Tally delay;
    screen.watch(5, 120, [&](const Displayed& shown) {
      delay.add(static_cast<float>(match.time()) -
                (static_cast<float>(shown.time.tick.value) + shown.time.fraction) / 60);
    });
    return delay.mean() - profile.round_trip / 2;
  };

  EXPECT_LT(delay_on({.round_trip = 0.15}), 0.05);
  EXPECT_GT(delay_on(network("bad")), 0.07);
  EXPECT_LE(delay_on(network("bad")), 0.12);
}

void expect_recovery_from_spikes(const CharacterPtr& character, const Script& script) {
  Match match(settings_for(character));
  const Player& player = match.add_player(network("spike"), script);
  const Player& observer = match.add_spectator(network("spike"));
  match.run(1);

  Screen screen(match, observer);
  SnapMeter meter;
  int guessed = 0;
  int checked = 0;
  screen.watch(31, 144, [&](const Displayed& shown) {
    EXPECT_LE(meter.add(shown, match.time(), flat_world(), {}).value_or(0), 0.04);
    guessed += shown.extrapolated ? 1 : 0;

    const double since_recovery = std::fmod(match.time(), 5) - 0.35;
    const State* from = match.truth(*player.client.owned(), shown.time.tick);
    const State* to = match.truth(*player.client.owned(), shown.time.tick + 1);
    if (since_recovery > 1 && since_recovery < 1.2 && from != nullptr && to != nullptr) {
      EXPECT_LE(distance(shown.position - from->position,
                         (to->position - from->position) * shown.time.fraction),
                0.05);
      ++checked;
    }
  });
  EXPECT_GT(guessed, 100);
  EXPECT_GT(checked, 100);
}

TEST(View, ARemoteGlidesThroughASpikeAndIsBackASecondAfter) {
  expect_recovery_from_spikes(mannequin(), zigzag);
  expect_recovery_from_spikes(mannequin(), busy);
}

TEST(View, RealRemotesGlideThroughASpikeAndAreBackASecondAfter) {
  SKIP_WITHOUT_DATA();
  for (const CharacterPtr& character : {quaternius(), accad()}) {
    expect_recovery_from_spikes(character, zigzag);
    expect_recovery_from_spikes(character, busy);
  }
}

TEST(View, WhenSnapshotsStopTheLegsKeepWalkingAndThenComeToRest) {
  Match match(settings_for(mannequin()));
  match.add_player(network("perfect"), forwards);
  Player& observer = match.add_spectator(network("perfect"));
  match.run(1);
  Screen screen(match, observer);
  screen.watch(1, 60);

  observer.cut_until = 100;
  const float start = root_of(screen.frame(0)).z;
  unsigned contacts = 0;
  screen.watch(0.6, 60, [&](const Displayed& shown) { contacts |= shown.contacts; });
  EXPECT_NEAR(root_of(screen.frame(0)).z - start, 4 * 0.6, 0.1);
  EXPECT_EQ(contacts & (kLeftBall | kRightBall), kLeftBall | kRightBall);

  screen.watch(5, 60);
  const Displayed& rested = screen.frame(0);
  EXPECT_LT(root_of(rested).z - start, 4);
  EXPECT_EQ(state_name(*mannequin(), rested.source.from->state), "idle");
}

TEST(View, ADistantCharacterIsPosedLessOftenAndStillMovesOnEveryFrame) {
  Match match(settings_for(mannequin()));
  const Player& player = match.add_player(network("perfect"), forwards);
  match.run(2);
  Screen screen(match, player, {.distant_metres = 30, .distant_rate = 10});
  screen.camera = position_from_metres(100, 0, 0);

  const JointIndex ankle = mannequin()->rig.legs[0].ankle;
  int poses = 0;
  float last_root = root_of(screen.frame(0)).z;
  float last_ankle = screen.frame(0).joints[ankle].translation.z;
  screen.watch(2, 120, [&](const Displayed& shown) {
    EXPECT_NEAR(root_of(shown).z - last_root, 4 / 120.0, 0.003);
    poses += shown.joints[ankle].translation.z != last_ankle ? 1 : 0;
    last_root = root_of(shown).z;
    last_ankle = shown.joints[ankle].translation.z;
  });
  EXPECT_NEAR(poses, 20, 1);
}

TEST(View, ASlotThatIsUsedAgainDoesNotGlideFromItsLastOwner) {
  Match match(settings_for(mannequin()));
  const CharacterId first = match.spawn();
  const Player& observer = match.add_spectator(network("perfect"));
  match.run(1);
  Screen screen(match, observer);
  screen.watch(0.2, 60);

  match.server.despawn(first);
  const CharacterId second = match.server.spawn(0, position_from_metres(2, 0, 0)).value();
  const Displayed& shown = screen.frame(0.1);
  EXPECT_EQ(shown.id, second);
  EXPECT_EQ(root_of(shown).x, 2);
}

}  // namespace
}  // namespace surefoot::test
