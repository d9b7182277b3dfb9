#include "match/shapes.hpp"

#include <gtest/gtest.h>

#include "math/random.hpp"

namespace surefoot {
namespace {

constexpr int kSamplesOnARod = 400;

Vec3 any_point(Random& random) {
  return {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
}

// One in five is a ball.
Rod any_rod(Random& random) {
  const Vec3 from = any_point(random);
  return {from, random.chance(0.2) ? from : any_point(random), random.between(0.05F, 0.5F)};
}

float metres_to_axis(const Rod& rod, Vec3 point) {
  const Vec3 axis = rod.to - rod.from;
  const float share = saturate(dot(point - rod.from, axis) / std::max(dot(axis, axis), 1e-12F));
  return distance(point, rod.from + axis * share);
}

TEST(Shapes, TwoRodsAreAsDeepInEachOtherAsASearchFinds) {
  Random random(1);
  for (int trial = 0; trial < 600; ++trial) {
    const Rod first = any_rod(random);
    Rod second = any_rod(random);
    if (trial % 4 == 0) {
      second.to = second.from + (first.to - first.from) * random.between(-1, 1);
    }

    float least = 10;
    for (int sample = 0; sample <= kSamplesOnARod; ++sample) {
      const Vec3 point = mix(first.from, first.to, static_cast<float>(sample) / kSamplesOnARod);
      least = std::min(least, metres_to_axis(second, point));
    }
    const Touch touch = touch_of(first, second);
    EXPECT_NEAR(touch.depth, first.radius + second.radius - least, 0.004) << trial;
    EXPECT_LE(metres_to_axis(second, touch.point), second.radius + 1e-4F) << trial;
  }
}

TEST(Shapes, ARayMeetsARodWhereAMarchAlongItDoes) {
  constexpr float kStride = 0.004F;
  Random random(2);
  int met = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const Rod rod = any_rod(random);
    const Vec3 origin = any_point(random) * 1.5F;
    const Vec3 direction = normalised(any_point(random) * 0.5F - origin);

    std::optional<float> marched;
    for (int stride = 0; stride < 1300 && !marched; ++stride) {
      const float metres = static_cast<float>(stride) * kStride;
      if (metres_to_axis(rod, origin + direction * metres) <= rod.radius) {
        marched = metres;
      }
    }

    const std::optional<float> found = ray_to(rod, origin, direction);
    ASSERT_EQ(found.has_value(), marched.has_value()) << trial;
    EXPECT_NEAR(found.value_or(0), marched.value_or(0), kStride + 1e-4) << trial;
    met += found ? 1 : 0;
  }
  EXPECT_GT(met, 80);
}

TEST(Shapes, ARayAlongTheAxisOrFromAKilometreAwayIsExact) {
  const Rod rod{{0, 0, 0}, {0, 1, 0}, 0.1F};
  EXPECT_NEAR(ray_to(rod, {0, 3, 0}, -kUp).value(), 1.9, 1e-5);
  EXPECT_NEAR(ray_to(rod, {0, 0.5F, -1000}, kForward).value(), 999.9, 1e-3);
  EXPECT_FALSE(ray_to(rod, {0.101F, 0.5F, -1000}, kForward));
}

}  // namespace
}  // namespace surefoot
