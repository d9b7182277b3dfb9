#include <gtest/gtest.h>

#include "math/rotation.hpp"
#include "support/solo.hpp"
#include "surefoot/pose.hpp"

namespace surefoot::test {
namespace {

constexpr float kArcRadius = 2 / (kPi / 2);

// It plays one take, at a rate that the pitch sets: 1 at 22.5 degrees.
CharacterPtr paced_by_pitch(const SourceClip& clip, const std::string& loops) {
  return bake_takes("clips.only = { file = \"takes\", loop = " + loops +
                        " }\nstates.only = { play = \"only\", rate = \"pitch / 22.5\" }",
                    {clip});
}

Input at_rate(float rate) {
  return {.pitch = static_cast<std::int16_t>(rate * 4096)};
}

TEST(Rate, ATurnEndsWhereItWasAuthoredHoweverItsRateChanges) {
  const auto quarter_circle = [](float fraction) {
    const float yaw = fraction * kPi / 2;
    return RootMotion{{kArcRadius * (1 - cosine(yaw)), 0, kArcRadius * sine(yaw)}, yaw};
  };
  const CharacterPtr character = paced_by_pitch(take("", 1.5F, quarter_circle), "false");

  for (const auto& [even, odd] : {std::pair{0.5F, 0.5F}, {1, 1}, {2, 2}, {0, 3}}) {
    Solo solo(character);
    int ticks = 0;
    for (; solo.state.phase < kWholePhase && ticks < 1000; ++ticks) {
      solo.tick(at_rate(ticks % 2 == 0 ? even : odd));
    }
    EXPECT_NEAR(ticks, 90 / ((even + odd) / 2), 2);
    EXPECT_LT(distance(solo.position(), {kArcRadius, 0, kArcRadius}), 0.005);
    EXPECT_NEAR(radians_from_angle(solo.state.yaw), kPi / 2, 0.1 * kDegree);
  }
}

TEST(Rate, ALoopTravelsAndPosesAtItsRateAndNeverBackwards) {
  Solo solo(paced_by_pitch(straight_take("", 1, kForward * 2), "true"));
  solo.run(1, at_rate(-1));
  EXPECT_EQ(solo.state.phase, 0);

  solo.run(1, at_rate(2));
  const State before = solo.state;
  solo.run(0.25, at_rate(2));
  EXPECT_NEAR(solo.position().z, 5, 0.005);

  // Halfway between them it is a quarter through the loop, where the limb is upright.
  std::array<Transform, 2> joints;
  Poser(solo.character, 60).pose_between(before, solo.state, 0.5F, joints);
  EXPECT_NEAR(rotation_vector(joints[1].rotation).x, 0, 0.005);
}

}  // namespace
}  // namespace surefoot::test
