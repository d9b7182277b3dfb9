#include <gmock/gmock.h>

#include <map>

#include "math/random.hpp"
#include "support/fighter.hpp"
#include "support/match.hpp"
#include "surefoot/view.hpp"

namespace surefoot::test {
namespace {

// Button 0 attacks, and button 1 cancels that from its tick 18. A knockback stuns.
const CharacterPtr& duellist() {
  static const CharacterPtr character = fighter(R"toml(
inputs = { buttons = ["attack", "cancel"], axes = ["effort"], buffer = 6 }
commands.double = { sequence = ["up", "neutral", "up"] }
values.stamina = { start = 100, range = [0, 100], rate = "30 + 10 * effort" }
values.dodges = { start = 1, shared = true }
transitions = [
  { from = "*", to = "stunned", when = "knocked and vertical_speed > 0", blend = 0.1 },
  { from = "idle", to = "attack", when = "pressed(attack)", spend = { stamina = 20 } },
  { from = "idle", to = "dodge", when = "double", blend = 0, set = { dodges = "dodges + 1" } },
  { from = "attack", to = "dodge", when = "pressed(cancel)", window = "cancel" },
  { from = "*", to = "idle", when = "finished" },
]
)toml",
                                                R"toml([states]
idle = { play = "idle", events = { breath = 0.1 } }
attack = { play = "act", windows = { cancel = [0.3, 0.6] }, events = { strike = 0.2 } }
dodge = { play = "act", rate = 2, events = { dodge = "entry" } }
stunned = { play = "act", events = { stun = "entry" } }
)toml");
  return character;
}

Input mashing(const State& state) {
  Random random(state.clock / 3, 7);
  return {.stick_forward = static_cast<std::int8_t>(random.chance(0.3) ? kFullStick : 0),
          .buttons = static_cast<std::uint16_t>(random.chance(0.2) ? 1 + random.below(2) : 0),
          .axes = {static_cast<std::int8_t>(random.below(100))}};
}

Input attack_on_tick_120(const State& state) {
  return {.buttons = static_cast<std::uint16_t>(state.clock == 120 ? 1 : 0)};
}

// One player and one observer, and all that they and the server are told.
struct Duel {
  Duel(const NetworkProfile& profile, Script script, int snapshot_rate = 0,
       const CharacterPtr& character = duellist())
      : match({.match = {{character}, &flat_world(), 60, 4},
               .max_clients = 2,
               .snapshot_rate = snapshot_rate}),
        owner(match.add_player(profile, std::move(script))),
        observer(match.add_spectator(profile)),
        view(observer.client) {}

  void tick() {
    const Tick before = match.server.now();
    match.run_until([&] { return match.server.now() != before; });
    served.insert(served.end(), match.server.events().begin(), match.server.events().end());
    for (const GameEvent& event : owner.client.take_events()) {
      verdicts[event.id] += "PYN"[static_cast<int>(event.status)];
      names[event.id] = event.name;
    }

    const std::span<const Displayed> frame = view.update(match.time_of(observer));
    for (const GameEvent& event : view.events()) {
      shown.push_back(event);
      lateness.push_back(frame.front().time.tick - event.tick);
    }
  }

  void run(int ticks) {
    for (; ticks > 0; --ticks) {
      tick();
    }
  }

  // For each event of that name: P for predicted, Y for confirmed and N for cancelled.
  std::vector<std::string> verdicts_on(std::string_view name) const {
    std::vector<std::string> found;
    for (const auto& [id, verdict] : verdicts) {
      if (names.at(id) == name) {
        found.push_back(verdict);
      }
    }
    return found;
  }

  // The ids of those that happened well after the start and well before now.
  std::vector<std::uint64_t> settled(const std::vector<GameEvent>& events) const {
    std::vector<std::uint64_t> ids;
    for (const GameEvent& event : events) {
      if (const std::uint64_t entered = event.id >> 32U;
          entered > 60 && entered + 180 < match.server.now().value) {
        ids.push_back(event.id);
      }
    }
    return ids;
  }

  Match match;
  Player& owner;
  Player& observer;
  View view;

  std::vector<GameEvent> served;
  std::vector<GameEvent> shown;
  std::vector<int> lateness;  // of each that was shown, in ticks
  std::map<std::uint64_t, std::string> verdicts;
  std::map<std::uint64_t, std::string_view> names;
};

TEST(Gameplay, ARollCancelledOnItsTick18ExitsOnThatTickOnBothEnds) {
  Duel duel({.round_trip = 0.25}, [](const State& state) {
    // The cancel is pressed early, and waits in the buffer.
    return Input{.buttons = static_cast<std::uint16_t>(state.clock == 120   ? 1
                                                       : state.clock == 134 ? 2
                                                                            : 0)};
  });
  const std::uint8_t dodge = state_index(*duellist(), "dodge").value();
  duel.run(60);

  ASSERT_TRUE(duel.match.run_until([&] { return duel.owner.predicted().state == dodge; }));
  EXPECT_EQ(duel.owner.predicted().entered, 120 + 18);
  ASSERT_TRUE(duel.match.run_until([&] { return duel.match.state_of(duel.owner).state == dodge; }));
  EXPECT_EQ(duel.match.state_of(duel.owner).entered, 120 + 18);
  duel.run(60);
  EXPECT_THAT(duel.owner.corrections, testing::IsEmpty());
}

TEST(Gameplay, OneAttackIsConfirmedOnceThroughDuplicatesAndFiveReplays) {
  Duel duel({.round_trip = 0.25, .duplicates = 1}, attack_on_tick_120);
  duel.run(125);
  for (int shove = 0; shove < 5; ++shove) {
    duel.match.server.knock_back({}, {1, 0, 0});
    duel.tick();
  }
  duel.run(100);

  // Each shove is before the strike on tick 132, and is heard of after that was predicted.
  EXPECT_EQ(duel.owner.corrections.size(), 5);
  EXPECT_THAT(duel.verdicts_on("strike"), testing::ElementsAre("PY"));
  for (const std::vector<GameEvent>* events : {&duel.served, &duel.shown}) {
    EXPECT_EQ(std::count_if(events->begin(), events->end(),
                            [](const GameEvent& event) {
                              return event.name == "strike" && event.tick.value == 132;
                            }),
              1);
  }
}

TEST(Gameplay, AMispredictedAttackIsCancelledOnce) {
  for (const int stunned_at : {118, 128}) {
    Duel duel({.round_trip = 0.25, .duplicates = 1}, attack_on_tick_120);
    duel.run(stunned_at);
    duel.match.server.knock_back({}, {0, 2, 0});
    duel.run(100);

    EXPECT_THAT(duel.verdicts_on("strike"), testing::ElementsAre("PN"));
    EXPECT_THAT(duel.verdicts_on("stun"), testing::ElementsAre("Y"));
  }
}

TEST(Gameplay, LosingTheCharacterCancelsWhatHasNoVerdict) {
  Duel duel({.round_trip = 0.25}, attack_on_tick_120);
  duel.run(128);
  duel.match.server.despawn({});
  duel.run(60);
  EXPECT_THAT(duel.verdicts_on("strike"), testing::ElementsAre("PN"));
}

TEST(Gameplay, OnABadLinkNothingIsCorrectedAndEveryoneIsToldOfEachEventOnce) {
  for (const int snapshot_rate : {60, 20}) {
    Duel duel(network("bad"), mashing, snapshot_rate);
    duel.run(1800);

    EXPECT_THAT(duel.owner.corrections, testing::IsEmpty());
    const std::vector<std::uint64_t> truth = duel.settled(duel.served);
    EXPECT_GT(truth.size(), 30);
    EXPECT_EQ(duel.settled(duel.shown), truth);
    for (const std::uint64_t id : truth) {
      EXPECT_EQ(duel.verdicts[id], "PY");
    }

    // With a frame a tick, most are shown on the frame that passes them, and none before.
    std::sort(duel.lateness.begin(), duel.lateness.end());
    EXPECT_EQ(duel.lateness.front(), 0);
    EXPECT_EQ(duel.lateness[duel.lateness.size() / 2], 0);
  }
}

TEST(Gameplay, UnderShovesTheOwnerConfirmsJustWhatTheServerDid) {
  Duel duel(network("bad"), mashing, 20, mannequin());
  for (int shove = 0; shove < 40; ++shove) {
    duel.run(41);
    duel.match.server.knock_back({}, {2, shove % 2 == 0 ? 5.0F : 0.0F, 0});
  }

  std::vector<GameEvent> confirmed;
  int cancelled = 0;
  for (const auto& [id, verdict] : duel.verdicts) {
    EXPECT_THAT(verdict, testing::AnyOf("P", "PY", "PN", "Y"));
    cancelled += verdict == "PN" ? 1 : 0;
    if (verdict.back() == 'Y') {
      confirmed.push_back({.id = id});
    }
  }
  EXPECT_GT(cancelled, 0);
  EXPECT_THAT(duel.settled(confirmed),
              testing::UnorderedElementsAreArray(duel.settled(duel.served)));
}

TEST(Gameplay, AnObserverGetsSharedValuesAndNothingPrivate) {
  Duel duel(network("broadband"), mashing);
  duel.run(60);

  int with_secrets = 0;
  for (int tick = 0; tick < 300; ++tick) {
    duel.tick();
    const State& seen = *duel.observer.replica({})->newest;
    const State& truth = *duel.match.truth({}, seen.tick);
    with_secrets +=
        truth.presses[0].symbol != 0 && truth.values[0] != 0 && truth.values[1] != 0 ? 1 : 0;
    EXPECT_EQ(seen.presses, State{}.presses);
    EXPECT_EQ(seen.values, (Values{0, truth.values[1]}));
  }
  EXPECT_GT(with_secrets, 100);
}

}  // namespace
}  // namespace surefoot::test
