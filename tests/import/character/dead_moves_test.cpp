#include <gmock/gmock.h>

#include "lab/mannequin/mannequin.hpp"

namespace surefoot::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

// The action's keys are on line 7, and the transitions into it begin on line 9.
Warnings warnings_for_action(const std::string& keys, const std::string& transitions) {
  const std::string text = R"(version = 1
rig.root = "root"
inputs.buttons = ["go"]
clips.idle = { file = "mannequin", take = "idle", loop = true }
clips.dash = { file = "mannequin", take = "dash" }
states.idle = { play = "idle" }
states.dash = { play = "dash")" +
                           keys + R"( }
transitions = [{ from = "dash", to = "idle", when = "finished" },
)" + transitions + "]";

  Warnings warnings;
  const Result<BakedCharacter> baked =
      bake_character(text, "hero.toml", with_mannequin({}), warnings);
  EXPECT_TRUE(baked) << baked.error();
  return warnings;
}

TEST(DeadMoves, ATransitionThatAnEarlierOneAlwaysBeatsIsNamed) {
  const std::string dash = R"({ from = "idle", to = "dash", when = "go" },)";
  EXPECT_THAT(
      warnings_for_action("", dash + "\n" + R"({ from = "idle", to = "idle", when = "go" })"),
      ElementsAre(AllOf(StartsWith("hero.toml:10:"), HasSubstr("never taken"))));
  EXPECT_THAT(
      warnings_for_action("", dash + R"({ from = ["idle", "dash"], to = "idle", when = "go" })"),
      IsEmpty());
}

TEST(DeadMoves, AWindowThatItsRateMakesShorterThanATickIsNamed) {
  const std::string dash = R"({ from = "idle", to = "dash", when = "go" })";
  EXPECT_THAT(warnings_for_action(", windows = { cancel = [0.3, 0.33] }", dash), IsEmpty());
  EXPECT_THAT(warnings_for_action(", rate = 3, windows = { cancel = [0.3, 0.33] }", dash),
              ElementsAre(AllOf(StartsWith("hero.toml:7:"), HasSubstr("10.0 ms"))));
}

TEST(DeadMoves, AWarpThatIsEnteredWithinItsWindowIsNamed) {
  const std::string warp = R"(, warp = { window = ["30%", "60%"], reach = 5 })";
  EXPECT_THAT(
      warnings_for_action(warp, R"({ from = "idle", to = "dash", when = "go", start = 0.2 })"),
      IsEmpty());
  EXPECT_THAT(
      warnings_for_action(warp, R"({ from = "idle", to = "dash", when = "go", start = 0.4 })"),
      ElementsAre(AllOf(StartsWith("hero.toml:9:"), HasSubstr("at 40% or later"))));
}

}  // namespace
}  // namespace surefoot::test
