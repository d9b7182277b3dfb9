// The starts, stops, pivots and turns of examples/accad.toml.
#include <gtest/gtest.h>

#include <set>

#include "pose/contacts.hpp"
#include "support/files.hpp"
#include "support/solo.hpp"

namespace surefoot::test {
namespace {

constexpr Input kWalkingStick{.stick_forward = 35};
constexpr Input kBackwardStick{.stick_forward = -kFullStick};

// The states that it passes through, with a space before each.
std::string states_under(Solo& solo, double seconds, const Input& input) {
  std::string names;
  for (std::int64_t left = round_to_int(seconds * solo.context.tick_rate); left > 0; --left) {
    const std::uint8_t before = solo.state.state;
    solo.tick(input);
    if (solo.state.state != before) {
      names.append(" ").append(solo.doing());
    }
  }
  return names;
}

// Bit 0 for the left foot and bit 1 for the right, in the state's own clips.
unsigned feet_down(State state) {
  state.record_count = 0;
  const unsigned marks = marked_contacts(*accad(), instant_after(*accad(), state, 0, 60), 60);
  return ((marks & 3U) != 0 ? 1U : 0U) | ((marks & 12U) != 0 ? 2U : 0U);
}

TEST(RealStrides, EachMoveIsPlayedAndHandsBack) {
  SKIP_WITHOUT_DATA();
  Solo solo(accad());
  EXPECT_EQ(states_under(solo, 2, kForwardStick), " start move");
  EXPECT_EQ(states_under(solo, 2, {}), " run_stop idle");
  EXPECT_EQ(states_under(solo, 2, kBackwardStick), " back_start move");
  EXPECT_EQ(states_under(solo, 2, kForwardStick), " reverse move");
  EXPECT_EQ(states_under(solo, 2, kBackwardStick), "");
  EXPECT_EQ(states_under(solo, 2, {}), " back_stop idle");
}

TEST(RealStrides, AStopBeginsOnTheFootThatIsDownWhereverTheStickIsLetGo) {
  SKIP_WITHOUT_DATA();
  std::set<std::string> stops;
  for (const Input& stick : {kWalkingStick, kForwardStick, kBackwardStick}) {
    Solo moving(accad());
    moving.run(2, stick);
    for (int tick = 0; tick < 70; ++tick) {
      moving.tick(stick);
      Solo stopping = moving;
      stopping.tick();
      stops.emplace(stopping.doing());

      // As the weight passes from one foot to the other, either is right.
      Solo going_on = moving;
      going_on.run(0.05, stick);
      const unsigned down = feet_down(moving.state);
      if ((down == 1 || down == 2) && feet_down(going_on.state) != 3 - down) {
        EXPECT_NE(feet_down(stopping.state), 3 - down) << stopping.doing() << " " << tick;
      }
    }
  }
  EXPECT_EQ(stops,
            (std::set<std::string>{"back_stop", "run_stop", "walk_stop_left", "walk_stop_right"}));
}

TEST(RealStrides, TurnsAndPivotsEndFacingTheLookAtEveryRate) {
  SKIP_WITHOUT_DATA();
  const auto expect_turn = [](int rate, Input input, float degrees, const std::string& state) {
    Solo solo(accad(), rate);
    solo.run(1.5, input);
    input.look = angle_from_radians(degrees * kDegree);
    solo.tick(input);
    ASSERT_EQ(solo.doing(), state + (degrees > 0 ? "_left" : "_right"));

    State last = solo.state;
    while (solo.state.state == last.state) {
      last = solo.state;
      solo.tick(input);
    }
    EXPECT_NEAR(radians_from_angle(static_cast<Angle>(last.yaw - input.look)) / kDegree, 0, 1)
        << state << " " << degrees << " at " << rate;
  };

  for (const int rate : {20, 60, 240}) {
    for (const float degrees : {50.0F, -90.0F, 130.0F, -175.0F}) {
      expect_turn(rate, {}, degrees, "turn");
    }
    for (const float degrees : {120.0F, -140.0F, 179.0F}) {
      expect_turn(rate, kForwardStick, degrees, "pivot");
    }
  }
}

}  // namespace
}  // namespace surefoot::test
