#include "surefoot/events.hpp"

#include <gmock/gmock.h>

#include <set>

#include "support/fighter.hpp"
#include "support/files.hpp"
#include "support/solo.hpp"

namespace surefoot::test {
namespace {

using testing::ElementsAre;

std::vector<GameEvent> fired_between(const Solo& solo, const State& from) {
  std::vector<GameEvent> events(events_between(solo.context, from, solo.state, {}));
  events_between(solo.context, from, solo.state, events);
  return events;
}

// Holds `input` for `ticks`, and looks for events after every `stride` of them.
std::vector<GameEvent> fired_in(Solo solo, int ticks, const Input& input = {}, int stride = 1) {
  std::vector<GameEvent> all;
  for (int tick = 0; tick < ticks; tick += stride) {
    const State from = solo.state;
    for (int index = 0; index < stride; ++index) {
      solo.tick(input);
    }
    const std::vector<GameEvent> events = fired_between(solo, from);
    all.insert(all.end(), events.begin(), events.end());
  }
  return all;
}

std::vector<std::string> told(const std::vector<GameEvent>& events) {
  std::vector<std::string> lines;
  lines.reserve(events.size());
  for (const GameEvent& event : events) {
    lines.push_back(std::string(event.name) + " " + std::to_string(event.tick.value));
  }
  return lines;
}

std::vector<std::uint64_t> ids_of(const std::vector<GameEvent>& events) {
  std::vector<std::uint64_t> ids(events.size());
  std::transform(events.begin(), events.end(), ids.begin(),
                 [](const GameEvent& event) { return event.id; });
  return ids;
}

// It acts on tick 7, for 48 ticks. `entry` says how.
Solo swinger(const std::string& entry, const std::string& clip = "act") {
  return Solo(fighter(
      R"(inputs.buttons = ["a"]
transitions = [
  { from = "idle", to = "act", when = "a and time >= 0.1", )" +
          entry + R"( },
  { from = "act", to = "rest", when = "finished", blend = 0.5 },
])",
      R"([states]
idle = { play = "idle", events = { born = "entry" } }
rest = { play = "idle" }
act = { play = ")" +
          clip + R"(", events = { in = "entry", first = 0, half = "50%", last = "100%" } })"));
}

constexpr Input kHeld{.buttons = 1};

TEST(Events, EachFiresOnceOnTheTickThatReachesIt) {
  for (const std::string blend : {"blend = 0", "blend = 0.2"}) {
    EXPECT_THAT(told(fired_in(swinger(blend), 90, kHeld)),
                ElementsAre("born 1", "in 7", "first 7", "half 30", "last 54"));
    EXPECT_THAT(told(fired_in(swinger(blend, "blink"), 90, kHeld)),
                ElementsAre("born 1", "in 7", "first 7", "half 7", "last 7"));
  }
}

TEST(Events, EnteringPartWaySkipsWhatCameBefore) {
  for (const std::string blend : {"blend = 0", "blend = 0.2"}) {
    EXPECT_THAT(told(fired_in(swinger("start = 0.5, " + blend), 90, kHeld)),
                ElementsAre("born 1", "in 7", "half 7", "last 30"));
  }
}

TEST(Events, ALoopThatWrapsSeveralTimesATickFiresOnEveryPass) {
  const Solo solo(fighter("", "[states]\nbuzz = { play = 'flutter', events = { beat = '50%' } }"));
  const std::vector<std::uint64_t> ids = ids_of(fired_in(solo, 60));
  EXPECT_EQ(ids.size(), 200);
  EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 200);
}

TEST(Events, StatesThatAreTicksApartGiveTheSameEvents) {
  for (const std::string blend : {"blend = 0", "blend = 0.2"}) {
    const Solo solo = swinger(blend);
    const std::vector<GameEvent> exact = fired_in(solo, 60, kHeld);
    for (const int stride : {3, 20, 60}) {
      const std::vector<GameEvent> sparse = fired_in(solo, 60, kHeld, stride);
      EXPECT_EQ(told(sparse), told(exact)) << stride;
      EXPECT_EQ(ids_of(sparse), ids_of(exact)) << stride;
    }
  }
}

TEST(Events, ALayerFiresItsOwnAndKnowsWhatTheBasePlays) {
  const Solo solo(fighter(R"x(layers.arms = { start = "empty", mask = "limb" }
transitions = [
  { from = "idle", to = "busy", when = "time >= 0.1" },
  { from = "empty", to = "wave", when = "in(busy)" },
  { from = "wave", to = "wave", when = "in(wave)", window = "again" },
])x",
                          R"([states]
idle = { play = "idle" }
busy = { play = "idle", events = { base = 0.49 } }
empty = { layer = "arms" }
wave = { layer = "arms", play = "act", events = { wave = 0.3 }, windows = { again = [0.5, 0.6] } })"));
  for (const int stride : {1, 10}) {
    EXPECT_THAT(told(fired_in(solo, 60, {}, stride)), ElementsAre("wave 24", "base 36", "wave 54"));
  }
}

void expect_a_footfall_a_step(const CharacterPtr& character) {
  Solo solo(character);
  solo.run(1, kForwardStick);
  const Phase before = solo.state.phase;
  const std::vector<GameEvent> steps = fired_in(solo, 600, kForwardStick);
  solo.run(10, kForwardStick);

  const double passes = static_cast<double>(solo.state.phase - before) / kWholePhase;
  EXPECT_NEAR(static_cast<double>(steps.size()),
              passes * character->graph.states[solo.state.state].steps, 1);
  EXPECT_GT(steps.size(), 15);
  for (std::size_t index = 1; index < steps.size(); ++index) {
    EXPECT_NE(steps[index].kind, EventKind::kClip);
    EXPECT_NE(steps[index].kind, steps[index - 1].kind);
  }
}

TEST(Events, FootfallsAlternateOnceAStep) {
  expect_a_footfall_a_step(mannequin());
}

TEST(Events, FootfallsAlternateOnRealClips) {
  SKIP_WITHOUT_DATA();
  expect_a_footfall_a_step(quaternius());
}

TEST(Events, AnActionsFootfallsAreWhereItsFeetLand) {
  const Solo solo(mannequin());
  std::vector<GameEvent> steps = fired_in(solo, 70, solo.press("attack"));
  std::erase_if(steps, [](const GameEvent& event) { return event.name != "step"; });

  // It is authored to land left at 0.27 s, right at 0.57 s and left at 1.04 s.
  ASSERT_EQ(steps.size(), 3);
  const std::array seconds{0.27, 0.57, 1.04};
  for (std::size_t index = 0; index < steps.size(); ++index) {
    EXPECT_EQ(steps[index].kind, index == 1 ? EventKind::kRightFoot : EventKind::kLeftFoot);
    EXPECT_NEAR(steps[index].tick.value, seconds[index] * 60, 3);
  }
}

}  // namespace
}  // namespace surefoot::test
