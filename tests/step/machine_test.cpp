#include <gmock/gmock.h>

#include "asset/validate.hpp"
#include "support/fighter.hpp"
#include "support/solo.hpp"

namespace surefoot::test {
namespace {

using testing::HasSubstr;

// Button `a` starts an action of 48 ticks. `more` adds transitions, which come first.
CharacterPtr actor_with(const std::string& more, const std::string& head = "") {
  const std::string transitions = "transitions = [" + more + R"toml(
  { from = "idle", to = "act", when = "pressed(a)" },
  { from = ["act", "other"], to = "idle", when = "finished" },
]
)toml";
  return fighter("frame_rate = 30\ninputs.buttons = ['a', 'b']\n" + transitions + head, R"toml(
[states]
idle = { play = "idle", windows = { seam = [0.9, 0.1] } }
act.play = "act"
act.windows = { timed = [0.3, 0.4], shared = ["37.5%", "50%"], framed = ["frame 9", "frame 12"] }
other = { play = "act" }
)toml");
}

// The tick on which `other` begins, if `a` is pressed on tick 0 and `b` on tick `press`; or -1.
int other_begins(const CharacterPtr& character, int press) {
  Solo solo(character);
  for (int tick = 0; tick < 200; ++tick) {
    solo.tick(
        {.buttons = static_cast<std::uint16_t>((tick == 0 ? 1 : 0) | (tick == press ? 2 : 0))});
    if (solo.doing() == "other") {
      return tick;
    }
  }
  return -1;
}

std::string refusal_of(const std::function<void()>& bake) {
  try {
    bake();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "no error";
}

TEST(Machine, AWindowIsOpenFromItsFirstTickUntilItsLastInAnyUnit) {
  for (const std::string window : {"timed", "shared", "framed"}) {
    const CharacterPtr character = actor_with(
        "{ from = 'act', to = 'other', when = 'pressed(b)', window = '" + window + "' },");
    EXPECT_EQ(other_begins(character, 17), -1) << window;
    EXPECT_EQ(other_begins(character, 18), 18) << window;
    EXPECT_EQ(other_begins(character, 23), 23) << window;
    EXPECT_EQ(other_begins(character, 24), -1) << window;
  }
}

TEST(Machine, AWindowOfALoopSpansItsSeamOnEveryPass) {
  // The loop begins on tick 48, and its second seam is 120 ticks later.
  const CharacterPtr character =
      actor_with("{ from = '*', to = 'other', when = 'pressed(b)', window = 'seam' },");
  EXPECT_EQ(other_begins(character, 160), -1);
  EXPECT_EQ(other_begins(character, 164), 164);
  EXPECT_EQ(other_begins(character, 172), 172);
  EXPECT_EQ(other_begins(character, 176), -1);
}

TEST(Machine, ABufferedPressWaitsForTheWindowAndNoLongerThanItsBuffer) {
  const CharacterPtr character =
      actor_with("{ from = 'act', to = 'other', when = 'pressed(b)', window = 'timed' },",
                 "inputs.buffer = 6");
  EXPECT_EQ(other_begins(character, 11), -1);
  EXPECT_EQ(other_begins(character, 12), 18);
}

TEST(Machine, APressIsUsedUpByTheTransitionThatItSetsOff) {
  Solo solo(
      actor_with("{ from = 'act', to = 'other', when = 'pressed(a)' },", "inputs.buffer = 9"));
  solo.tick(solo.press("a"));
  solo.run(0.05);
  EXPECT_EQ(solo.doing(), "act");
  solo.tick(solo.press("a"));
  EXPECT_EQ(solo.doing(), "other");

  solo.run(0.2);
  EXPECT_EQ(solo.state.presses, State{}.presses);
}

TEST(Machine, ACharacterWithNoBufferOrCommandRemembersNothing) {
  Solo solo(actor_with(""));
  solo.tick(solo.press("a", kForwardStick));
  EXPECT_EQ(solo.doing(), "act");
  EXPECT_EQ(solo.state.presses, State{}.presses);
}

TEST(Machine, TheHighestPriorityWinsAndThenTheFirstInTheFile) {
  const auto with_priority = [](const std::string& priority) {
    return actor_with("{ from = 'idle', to = 'other', when = 'a', priority = " + priority + " },");
  };
  EXPECT_EQ(other_begins(with_priority("0"), -1), 0);
  EXPECT_EQ(other_begins(with_priority("-1"), -1), -1);
}

TEST(Machine, AnyStateMeansAllButTheDestinationAndTheExceptions) {
  EXPECT_EQ(other_begins(actor_with("{ from = '*', to = 'other', when = 'b' },"), 5), 5);

  const CharacterPtr character =
      actor_with("{ from = '*', except = 'act', to = 'other', when = 'b' },");
  EXPECT_EQ(other_begins(character, 5), -1);
  Solo solo(character);
  solo.run(0.5, solo.press("b"));
  EXPECT_EQ(solo.doing(), "other");
  EXPECT_EQ(solo.state.entered, 0);
}

TEST(Machine, AValueIsSpentComesBackAtItsRateAndGatesWhatSpendsIt) {
  for (const int rate : {20, 60, 128}) {
    Solo solo(
        actor_with("{ from = 'idle', to = 'other', when = 'b', spend = { stamina = 70 }, "
                   "set = { uses = 'uses + 1' } },",
                   "values.uses = {}\n"
                   "values.stamina = { start = 100, range = [0, 100], rate = '8 * in(idle)' }"),
        rate);
    const std::size_t stamina = value_index(*solo.character, "stamina").value();
    solo.run(0.75, solo.press("b"));
    EXPECT_EQ(solo.state.values[stamina], 30);

    // The action ends at 0.8 s, and 40 take five seconds more.
    solo.run(4.8, solo.press("b"));
    EXPECT_EQ(solo.doing(), "idle");
    solo.run(0.4, solo.press("b"));
    EXPECT_EQ(solo.doing(), "other");
    EXPECT_EQ(solo.state.values[stamina], 0);
    EXPECT_EQ(solo.state.values[value_index(*solo.character, "uses").value()], 2);
  }
}

TEST(Machine, ConditionsReadTheGamesAxesAndTheAnglesThatTheyName) {
  Solo solo(
      actor_with("{ from = 'idle', to = 'other', when = 'trigger > 0.5 and move_angle > 80' },",
                 "inputs.axes = ['lean', 'trigger']"));
  Input input{.stick_right = kFullStick};
  input.axes.at(axis_index(*solo.character, "trigger").value()) = 63;
  solo.tick(input);
  EXPECT_EQ(solo.doing(), "idle");
  input.axes[1] = 64;
  solo.tick(input);
  EXPECT_EQ(solo.doing(), "other");

  Character unaware = *solo.character;
  unaware.graph.triggers.variables = 0;
  EXPECT_THAT(find_problem(unaware), HasSubstr("malformed condition"));
}

TEST(Machine, AGraphThatCannotWorkIsRefusedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> transitions{
      {"from = 'idle', to = 'gone', when = 'b'", "unknown state \"gone\""},
      {"from = 'idle', to = 'act', when = 'in(gone)'", "not among the [states]"},
      {"from = 'idle', to = 'act', when = 'mana > 1'", "unknown name \"mana\""},
      {"from = 'idle', to = 'act', when = 'b', window = 'timed'", "has no window \"timed\""},
      {"from = 'act', to = 'idle', when = 'b', window = 'timd'", "did you mean \"timed\""},
      {"from = 'act', to = 'idle', when = 'b', except = 'idle'", "needs from = \"*\""},
      {"from = 'act', to = 'idle', when = 'b', buffer = 4", "no press to buffer"},
      {"from = 'act', to = 'idle', when = 'pressed(b)', buffer = 0.2", "whole number of ticks"},
      {"from = 'act', to = 'idle', when = 'b', spend = { mana = 1 }", "unknown value \"mana\""}};
  for (const auto& entry : transitions) {
    EXPECT_THAT(refusal_of([&] { actor_with("{ " + entry.first + " },"); }),
                testing::AllOf(HasSubstr("test.toml:5: "), HasSubstr(entry.second)));
  }

  const std::vector<std::pair<std::string, std::string>> states{
      {"windows.late = [0.5, 0.9]", "use 0 to 0.8"}, {"windows.late = [0.5, 0.4]", "never open"},
      {"windows.late = 0.5", "needs two times"},     {"events.hit = '120%'", "use 0 to 100"},
      {"events.hit = 'soon'", "not given a time"},   {"events.hit = 'frame 3'", "add frame_rate"},
      {"events.step = 'footfalls'", "no footfalls"}};
  for (const auto& entry : states) {
    EXPECT_THAT(refusal_of([&] { fighter("", "[states.act]\nplay = 'act'\n" + entry.first); }),
                testing::AllOf(HasSubstr("test.toml:11: "), HasSubstr(entry.second)));
  }
}

}  // namespace
}  // namespace surefoot::test
