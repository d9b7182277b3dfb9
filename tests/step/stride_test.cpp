// Entries that match the feet, on one-shots cut from the mannequin's loops: the right entry is the
// same instant of the take.
#include "step/stride.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <stdexcept>

#include "asset/serialise.hpp"
#include "asset/validate.hpp"
#include "lab/mannequin/mannequin.hpp"
#include "support/solo.hpp"

namespace surefoot::test {
namespace {

constexpr double kCutAt = 0.1;

// `text` begins on line 8.
CharacterPtr bake_strider(std::string_view text, Warnings& warnings) {
  static const Source source = mannequin_source();
  const Result<BakedCharacter> baked = bake_character(
      R"(version = 1
         rig.root = "root"
         inputs.buttons = ["go"]
         clips.walk = { file = "mannequin", take = "walk", loop = true }
         clips.cut = { file = "mannequin", take = "walk", from = 0.1 }
         states.walk = { play = "walk" }
         states.cut = { play = "cut" }
      )" + std::string(text),
      "test.toml", [](const std::string&, Warnings&) { return source; }, warnings);
  if (!baked) {
    throw std::runtime_error(baked.error());
  }
  return baked->character;
}

CharacterPtr bake_strider(std::string_view text) {
  Warnings warnings;
  return bake_strider(text, warnings);
}

const CharacterPtr& strider() {
  static const CharacterPtr character = bake_strider(R"(transitions = [
    { from = "walk", to = "cut", when = "go and stride >= 0", start = "feet" },
    { from = "cut", to = "walk", when = "go", start = "feet" },
    { from = "walk", to = "cut", when = "0", start = [0.25, 0.5] },
  ])");
  return character;
}

// `seconds` into the take, in the state `walk`, whose phase counts from the left foot's landing.
State walking_at(const Solo& solo, double seconds) {
  const Clip& walk = solo.character->clips[0];
  State state = solo.state;
  state.phase = static_cast<Phase>(((seconds - walk.plants[0]) / walk.seconds + 2) * kWholePhase);
  return state;
}

State in_cut_at(const Solo& solo, double seconds) {
  State state = solo.state;
  state.state = 1;
  state.phase =
      static_cast<Phase>((seconds - kCutAt) / solo.character->clips[1].seconds * kWholePhase);
  return state;
}

double entry_passes(const Solo& solo, std::size_t transition, const State& state) {
  const Phase phase =
      phase_on_entry(solo.context, solo.character->graph.transitions[transition], state);
  return static_cast<double>(phase) / kWholePhase;
}

ExpressionInputs feet_variables(const Solo& solo, const State& state) {
  ExpressionInputs inputs;
  read_stride(solo.context, state, inputs);
  return inputs;
}

TEST(Stride, AOneShotIsEnteredWhereItsFeetAreAsTheyAreNow) {
  const Solo solo(strider());
  for (double seconds = 0.15; seconds < 0.9; seconds += 0.037) {
    EXPECT_NEAR(
        kCutAt + entry_passes(solo, 0, walking_at(solo, seconds)) * strider()->clips[1].seconds,
        seconds, 0.005);
  }
}

TEST(Stride, ALoopIsEnteredWhereItContinuesAOneShotsSteps) {
  const Solo solo(strider());
  for (double seconds = 0.15; seconds < 0.9; seconds += 0.037) {
    const double expected = static_cast<double>(walking_at(solo, seconds).phase) / kWholePhase;
    EXPECT_NEAR(std::remainder(entry_passes(solo, 1, in_cut_at(solo, seconds)) - expected, 1), 0,
                0.005);
  }
}

TEST(Stride, AnEntryStaysWithinItsWindow) {
  const Solo solo(strider());
  const auto entry_for = [&](double passes) {
    return entry_passes(solo, 2, walking_at(solo, kCutAt + passes * strider()->clips[1].seconds));
  };
  EXPECT_NEAR(entry_for(0.2), 0.25, 1e-4);
  EXPECT_NEAR(entry_for(0.4), 0.4, 0.005);
  EXPECT_NEAR(entry_for(0.55), 0.5, 1e-4);
}

TEST(Stride, TheFeetThatAreMatchedAreThoseThatStillShowFromTheLastSwitch) {
  Solo solo(bake_strider(R"(transitions = [
    { from = "walk", to = "cut", when = "go", start = 0.7, blend = 5 },
    { from = "cut", to = "walk", when = "go", start = "feet" },
  ])"));
  solo.state = walking_at(solo, 0.25);
  const double before = static_cast<double>(solo.state.phase) / kWholePhase;
  solo.tick(solo.press("go"));
  ASSERT_EQ(solo.doing(), "cut");

  // The cut is half a stride on, and one tick of it has played.
  EXPECT_NEAR(std::remainder(entry_passes(solo, 1, solo.state) - before, 1), 0, 0.05);
}

TEST(Stride, CountsFromTheLeftFootsLandingInALoopAndInAOneShot) {
  const Solo solo(strider());
  const Clip& walk = strider()->clips[0];
  for (double seconds = 0.15; seconds < 0.9; seconds += 0.05) {
    const double expected = (seconds - walk.plants[0]) / walk.seconds;
    for (const State& state : {walking_at(solo, seconds), in_cut_at(solo, seconds)}) {
      const float stride = feet_variables(solo, state)[Variable::kStride];
      EXPECT_THAT(stride, testing::AllOf(testing::Ge(0), testing::Lt(1)));
      EXPECT_NEAR(std::remainder(stride - expected, 1), 0, state.state == 0 ? 1e-3 : 0.1);
    }
  }
}

TEST(Stride, InTheMiddleOfAStepOnlyTheFootThatLastLandedIsPlanted) {
  const Solo solo(strider());
  const Clip& walk = strider()->clips[0];
  for (std::size_t leg = 0; leg < kLegCount; ++leg) {
    const double seconds = std::fmod(walk.plants[leg] + walk.seconds / 4, walk.seconds);
    for (const State& state : {walking_at(solo, seconds), in_cut_at(solo, seconds)}) {
      EXPECT_EQ(feet_variables(solo, state)[Variable::kLeftPlanted], leg == 0);
      EXPECT_EQ(feet_variables(solo, state)[Variable::kRightPlanted], leg == 1);
    }
  }
}

TEST(Stride, ATransitionCanWaitForAPlant) {
  const CharacterPtr character = bake_strider(
      R"(transitions = [{ from = "walk", to = "cut", when = "go and right_planted" }])");
  const Clip& walk = character->clips[0];
  for (const int rate : {30, 60, 240}) {
    Solo solo(character, rate);
    solo.run(0.3);
    while (solo.doing() == "walk" && solo.state.clock < 1000) {
      solo.tick(solo.press("go"));
    }
    EXPECT_NEAR(static_cast<double>(solo.state.entered) / rate, walk.plants[1] - walk.plants[0],
                1.01 / rate);
  }
}

TEST(Stride, ACharacterThatNeverAsksAboutItsFeetCarriesNoTracks) {
  const CharacterPtr character =
      bake_strider(R"(transitions = [{ from = "walk", to = "cut", when = "go", start = 0.5 }])");
  EXPECT_TRUE(character->graph.states[0].stepping.feet.empty());
  EXPECT_EQ(entry_passes(Solo(character), 0, {}), 0.5);
}

TEST(Stride, BlendingOneShotsThatStepWithOppositeFeetIsWarnedOf) {
  Warnings warnings;
  bake_strider(R"(states.both = { play = "both" }
    clips.left = { mirror = "right" }
    clips.right = { file = "mannequin", take = "walk", from = 0.1 }
    parameters.p = { follows = "1" }
    blends.both = { by = "p", points = [{ play = "left", at = 0 }, { play = "right", at = 1 }] })",
               warnings);
  EXPECT_THAT(warnings, testing::Contains(testing::HasSubstr(
                            R"(test.toml:8: state "both" blends "left", which steps first)")));
}

TEST(Stride, MistakesAreRefusedAtTheirLine) {
  const auto entering = [](std::string_view start) {
    return fmt::format(
        R"(transitions = [{{ from = "walk", to = "cut", when = "go", start = {} }}])", start);
  };
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {entering("[0.5, 0.2]"), "ends before it begins"},
      {entering("[0.5]"), "needs two numbers"},
      {entering("[0, 1.5]"), "1.5"},
      {entering("\"foot\""), "feet"},
      {R"(states.a = { play = "walk", turn_to = "look" })", "loops"},
      {R"(states.a = { play = "cut", turn_to = "look" })", "no turn to bend"},
      {R"(states.a = { play = "cut", turn_to = "look", face = "move" })", "remove one"},
      {R"(states.a = { play = "cut", turn_scale = [0.5, 2] })", "add turn_to"},
      {R"(states.a = { play = "cut", hold = "pace" })", "pace"},
  };
  for (const auto& mistake : mistakes) {
    EXPECT_THAT([&] { bake_strider(mistake.first); },
                testing::ThrowsMessage<std::runtime_error>(testing::AllOf(
                    testing::StartsWith("test.toml:8: "), testing::HasSubstr(mistake.second))));
  }

  const auto legless = [] {
    bake_takes(R"(clips.a = { file = "takes" }
                  states.a = { play = "a" }
                  transitions = [{ from = "a", to = "a", when = "finished", start = "feet" }])",
               {straight_take("a", 1, kForward)});
  };
  EXPECT_THAT(legless, testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("no legs")));
}

TEST(Stride, DamagedTablesAreRefusedOnLoad) {
  const auto problem_after = [](void (*damage)(Graph&)) {
    Character character = *strider();
    damage(character.graph);
    const auto [loaded, problem] = deserialise_character(serialise_character(character));
    return problem;
  };
  using testing::HasSubstr;
  EXPECT_EQ(problem_after([](Graph&) {}), "");
  EXPECT_THAT(problem_after([](Graph& graph) { graph.states[1].stepping.feet[0].keys.pop_back(); }),
              HasSubstr("fits no clip"));
  EXPECT_THAT(problem_after([](Graph& graph) { graph.states[1].stepping.feet[0].clip = 2; }),
              HasSubstr("fits no clip"));
  EXPECT_THAT(problem_after([](Graph& graph) { graph.transitions[2].entry.latest = 0.1F; }),
              HasSubstr("window of entry"));
  EXPECT_THAT(problem_after([](Graph& graph) { graph.states[1].stepping.least_turn_scale = 3; }),
              HasSubstr("cannot be bent"));
  EXPECT_THAT(problem_after([](Graph& graph) { graph.states[1].stepping.held_parameters = 1; }),
              HasSubstr("holds a parameter"));
}

}  // namespace
}  // namespace surefoot::test
