#include <gtest/gtest.h>

#include "lab/mannequin/mannequin.hpp"
#include "math/rotation.hpp"
#include "support/files.hpp"
#include "support/solo.hpp"
#include "surefoot/pose.hpp"

namespace surefoot::test {
namespace {

// Degrees above the level, from the right shoulder to the hand.
float arm_pitch(const Solo& solo) {
  const std::span<const std::string> names = joint_names(*solo.character);
  std::vector<Transform> joints(names.size());
  Poser(solo.character, 60).pose(solo.state, 0, joints);
  const auto place = [&](const char* name) {
    return joints.at(std::find(names.begin(), names.end(), name) - names.begin()).translation;
  };
  const Vec3 arm = place("right_hand") - place("right_shoulder");
  return arc_tangent(arm.y, arm.z) / kDegree;
}

TEST(Shooter, ItAimsWhereItLooksAndShootsWhileItRuns) {
  Warnings warnings;
  const auto baked = bake_lab_character(source_path("examples/shooter.toml"), {}, warnings);
  ASSERT_TRUE(baked) << baked.error();
  EXPECT_EQ(warnings, Warnings{});

  Solo solo(baked->character);
  Input input = solo.press("aim", kForwardStick);
  for (const float degrees : {-45.0F, 0.0F, 22.5F, 45.0F}) {
    input.pitch = static_cast<std::int16_t>(degrees / 360 * 65536);
    solo.run(0.7, input);
    EXPECT_NEAR(arm_pitch(solo), degrees, 2);
  }

  const float steady = arm_pitch(solo);
  solo.run(0.05, solo.press("fire", input));
  EXPECT_GT(arm_pitch(solo), steady + 4);
  solo.run(0.5, input);
  EXPECT_NEAR(arm_pitch(solo), steady, 1.5);
}

}  // namespace
}  // namespace surefoot::test
