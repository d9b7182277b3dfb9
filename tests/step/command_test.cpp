#include <gtest/gtest.h>

#include "support/fighter.hpp"
#include "support/solo.hpp"

namespace surefoot::test {
namespace {

constexpr Angle kFacingRight = 49152;
constexpr Angle kFacingLeft = 16384;

// Its first value counts how often the command sets off a transition, and its second plain presses.
CharacterPtr commander(const std::string& command, const std::string& directions = "side") {
  return fighter("inputs = { buttons = ['punch'], buffer = 4, directions = '" + directions + "' }",
                 "[commands]\nspecial = { leniency = 8, " + command + " }" + R"toml(
[values]
specials = {}
punches = {}
[states]
idle = { play = "idle" }
[[transitions]]
from = "idle"
to = "idle"
when = "pressed(punch)"
set = { punches = "punches + 1" }
[[transitions]]
from = "idle"
to = "idle"
when = "special"
set = { specials = "specials + 1" }
priority = 1
)toml");
}

// A digit is a tick with the stick there on a numeric keypad, and P is one more with the button.
Values counts_after(const CharacterPtr& character, const std::string& keys,
                    Angle yaw = kFacingRight) {
  Solo solo(character, 60, yaw);
  Input input;
  for (const char key : keys + "55555") {
    input.buttons = key == 'P' ? 1 : 0;
    if (key != 'P') {
      input.stick_right = static_cast<std::int8_t>(((key - '1') % 3 - 1) * kFullStick);
      input.stick_forward = static_cast<std::int8_t>(((key - '1') / 3 - 1) * kFullStick);
    }
    solo.tick(input);
  }
  return solo.state.values;
}

std::string held_for(int ticks, char key) {
  std::string keys(ticks, key);
  return keys;
}

TEST(Commands, ADoubleTapCountsOnceAndOnlyWithinItsLeniency) {
  const CharacterPtr tapper = commander("sequence = ['up', 'neutral', 'up']", "stick");
  EXPECT_EQ(counts_after(tapper, "885588888888")[0], 1);
  EXPECT_EQ(counts_after(tapper, "85858")[0], 1);
  EXPECT_EQ(counts_after(tapper, "8585858")[0], 2);
  EXPECT_EQ(counts_after(tapper, "8" + held_for(8, '5') + "8")[0], 1);
  EXPECT_EQ(counts_after(tapper, "8" + held_for(9, '5') + "8")[0], 0);

  // A long run is no tap, even one whose length is a whole turn of the presses' clock.
  for (const int run : {9, 256, 258, 600}) {
    EXPECT_EQ(counts_after(tapper, held_for(run, '8') + "58")[0], 0) << run;
  }
}

TEST(Commands, DownForwardPunchIsMirroredWithTheFacingAndUsesUpItsPunch) {
  const CharacterPtr caster = commander("sequence = ['down', 'down_forward', 'forward', 'punch']");
  EXPECT_EQ(counts_after(caster, "223366P"), (Values{1, 0}));
  EXPECT_EQ(counts_after(caster, "223366P", kFacingLeft), (Values{0, 1}));
  EXPECT_EQ(counts_after(caster, "221144P", kFacingLeft), (Values{1, 0}));
  EXPECT_EQ(counts_after(caster, "236P6P"), (Values{1, 1}));
  EXPECT_EQ(counts_after(caster, "632P"), (Values{0, 1}));
  EXPECT_EQ(counts_after(caster, "23" + held_for(9, '6') + "P"), (Values{0, 1}));
}

TEST(Commands, ADragonPunchSurvivesStrayDirections) {
  const CharacterPtr puncher = commander("sequence = ['forward', 'down', 'down_forward', 'punch']");
  EXPECT_EQ(counts_after(puncher, "623P")[0], 1);
  EXPECT_EQ(counts_after(puncher, "47896632123P")[0], 1);
  EXPECT_EQ(counts_after(puncher, "236P")[0], 0);
}

TEST(Commands, AChargeMustBeHeldLongEnoughInAnyOfItsDirections) {
  const CharacterPtr charger =
      commander("charge = 40, sequence = [['back', 'down_back'], 'forward', 'punch']");
  EXPECT_EQ(counts_after(charger, held_for(39, '4') + "6P")[0], 0);
  EXPECT_EQ(counts_after(charger, held_for(40, '4') + "6P")[0], 1);
  EXPECT_EQ(counts_after(charger, held_for(10, '4') + held_for(30, '1') + "556P")[0], 1);
  EXPECT_EQ(counts_after(charger, held_for(520, '4') + "6P")[0], 1);
  EXPECT_EQ(counts_after(charger, held_for(40, '4') + held_for(9, '5') + "6P")[0], 0);
  EXPECT_EQ(counts_after(charger, held_for(40, '4') + "6P46P")[0], 1);
}

TEST(Commands, DirectionsCanBeThoseOfTheCharacter) {
  const CharacterPtr dodger = commander("sequence = ['left', 'back']", "facing");
  EXPECT_EQ(counts_after(dodger, "42", 0)[0], 1);
  EXPECT_EQ(counts_after(dodger, "42", kFacingRight)[0], 0);
  EXPECT_EQ(counts_after(dodger, "84", kFacingRight)[0], 1);
}

TEST(Commands, APressThatActedAloneStillBeginsADoubleTap) {
  EXPECT_EQ(counts_after(commander("sequence = ['punch', 'punch']"), "P5P5P"), (Values{1, 2}));
}

}  // namespace
}  // namespace surefoot::test
