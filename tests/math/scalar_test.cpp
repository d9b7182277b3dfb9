#include "math/scalar.hpp"

#include <gtest/gtest.h>

namespace surefoot {
namespace {

TEST(Scalar, SineAndCosineMatchTheLibraryOverManyTurns) {
  for (int step = -20000; step <= 20000; ++step) {
    const float angle = static_cast<float>(step) * 0.00317F;
    ASSERT_NEAR(sine(angle), std::sin(double{angle}), 1e-7) << angle;
    ASSERT_NEAR(cosine(angle), std::cos(double{angle}), 1e-7) << angle;
  }
}

TEST(Scalar, ArcTangentMatchesTheLibraryInEveryOctant) {
  for (int y = -40; y <= 40; ++y) {
    for (int x = -40; x <= 40; ++x) {
      ASSERT_NEAR(arc_tangent(static_cast<float>(y), static_cast<float>(x)), std::atan2(y, x),
                  2e-7);
    }
  }
}

TEST(Scalar, ArcCosineTakesArgumentsThatRoundingPushedOutOfRange) {
  EXPECT_EQ(arc_cosine(1.0001F), 0);
  EXPECT_FLOAT_EQ(arc_cosine(-1.0001F), kPi);
  EXPECT_FLOAT_EQ(arc_cosine(0.5F), kPi / 3);
}

TEST(Scalar, HalvingMatchesTheLibraryAndEndsAtZero) {
  for (int step = 0; step < 3000; ++step) {
    const float half_lives = static_cast<float>(step) * 0.013F;
    ASSERT_NEAR(halved(half_lives) / std::exp2(-double{half_lives}), 1, 2e-7);
  }
  EXPECT_EQ(halved(1e30F), 0);
}

}  // namespace
}  // namespace surefoot
