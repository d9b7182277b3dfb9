#include <gtest/gtest.h>

#include "import/bake/ease.hpp"
#include "import/bake/support.hpp"

namespace surefoot::test {
namespace {

TEST(BakeContacts, MarksEachStanceWalkingOrRunningEitherWay) {
  const std::vector<Walker> gaits{
      {}, {.velocity = {0, 0, -0.8F}}, {.velocity = {0, 0, 4}, .stance = 0.1F}, {.jitter = 0.003F}};

  for (const Walker& walker : gaits) {
    SCOPED_TRACE(walker.velocity.z + walker.jitter);
    const Clip clip = bake_walker(walker).clips[0];
    for (const std::size_t right_point : {2, 3}) {
      ASSERT_EQ(clip.contacts[right_point].size(), 1U);
      EXPECT_NEAR(clip.contacts[right_point][0].begin, 0.5F, 0.034F);
      EXPECT_NEAR(clip.contacts[right_point][0].end, 0.5F + walker.stance, 0.034F);
    }
    ASSERT_EQ(clip.plants.size(), 2U);
    EXPECT_NEAR(clip.plants[1] - clip.plants[0], 0.5F, 0.034F);
  }
}

TEST(BakeContacts, PlantsAlternateFromTheLeftWhereverTheLoopIsCut) {
  const Source source = source_of({.seconds = 3});
  ClipRecipe recipe = recipe_for(source, true);
  recipe.from = 0.3F;
  recipe.to = 2.3F;

  const std::vector<float> plants = bake({recipe}).clips[0].plants;

  ASSERT_EQ(plants.size(), 4U);
  for (std::size_t step = 0; step < plants.size(); ++step) {
    EXPECT_NEAR(plants[step], 0.7F + 0.5F * static_cast<float>(step), 0.02F);
  }
}

TEST(BakeContacts, ACapturedIdleStandsAtTheOriginOnBothFeetThroughout) {
  const BakedClips baked =
      bake_walker({.velocity = {}, .heading = 2, .origin = {2, 0, 1}, .jitter = 0.002F});
  const Clip& clip = baked.clips[0];

  EXPECT_EQ(length(mean_velocity(clip)), 0);
  EXPECT_AT(played(baked.skeleton, clip, 0)[1].translation, 0.1F, 0.88F, 0, 3e-3F);
  EXPECT_TRUE(clip.plants.empty());
  for (const std::vector<Interval>& contacts : clip.contacts) {
    ASSERT_EQ(contacts.size(), 1U);
    EXPECT_EQ(contacts[0].begin, 0);
    EXPECT_EQ(contacts[0].end, clip.seconds);
  }
  expect_planted(baked);
}

TEST(BakeContacts, AnAirborneClipHasNone) {
  const Source source = source_of({});
  ClipRecipe recipe = recipe_for(source, true);
  recipe.airborne = true;

  const Clip clip = bake({recipe}).clips[0];

  EXPECT_TRUE(clip.contacts[0].empty());
  EXPECT_TRUE(clip.plants.empty());
}

TEST(BakeCleaning, PinsFeetThatSlideAndSinkUnlessToldNotTo) {
  const Source standing = source_of({.velocity = {}});
  const Source sloppy = source_of({.slide = 0.1F, .sink = 0.03F});
  std::vector<ClipRecipe> recipes{recipe_for(sloppy, true), recipe_for(standing, true),
                                  recipe_for(standing, true)};

  const BakedClips cleaned = bake(recipes);
  expect_planted(cleaned);
  EXPECT_NEAR(cleaned.reports[0].source_slide, 0.06F, 0.01F);
  EXPECT_NEAR(cleaned.reports[0].source_sink, 0.03F, 0.002F);

  recipes[0].clean = false;
  const BakedClips raw = bake(recipes);
  const Footing footing = footing_of(raw.skeleton, raw.rig, raw.clips[0]);
  EXPECT_NEAR(footing.slide, 0.06F, 0.01F);
  EXPECT_NEAR(footing.sink, 0.03F, 0.002F);
}

TEST(BakeCleaning, LevelsATiltedFloorWithoutCrouching) {
  const BakedClips baked = bake_walker({.seconds = 5, .slope = 0.02F}, false);

  expect_planted(baked);
  EXPECT_EQ(baked.clips[0].contacts[2].size(), 6U);

  // The floor rises 10 cm. The hips stand 0.8 m above the ankles, however thick the soles are taken
  // to be.
  const float standing = 0.8F - baked.rig.legs[0].heel.y;
  for (const double seconds : {0.3, 2.3, 4.3}) {
    EXPECT_NEAR(played(baked.skeleton, baked.clips[0], seconds)[0].translation.y, standing, 0.01F);
  }
}

TEST(BakeCleaning, FindsAFloorThatIsNotAtZero) {
  const BakedClips baked = bake_walker({.origin = {0, -0.88F, 0}});

  expect_planted(baked);
  EXPECT_NEAR(played(baked.skeleton, baked.clips[0], 0.3)[0].translation.y, 0.88F, 0.01F);
}

TEST(BakeCleaning, LowersThePelvisRatherThanLockAKnee) {
  // Once it no longer creeps, a foot that is down for 0.6 s at 1.45 m/s is at some time 0.435 m
  // from under its hip. There a leg of 0.9 m reaches 0.788 m down, and not the 0.8 m that it had.
  const BakedClips baked = bake_walker({.velocity = {0, 0, 1.45F}, .slide = 0.25F});

  expect_planted(baked);
  EXPECT_LT(played(baked.skeleton, baked.clips[0], 0.55)[0].translation.y,
            0.788F + Walker::kAnkleHeight);
  EXPECT_GT(baked.rig.hinges[0].least, 7.9F * kDegree);
}

TEST(BakeCleaning, LeavesACleanClipAlone) {
  const Source source = source_of({});
  std::vector<ClipRecipe> recipes(2, recipe_for(source, true));
  recipes[1].clean = false;

  const BakedClips baked = bake(recipes);

  for (int frame = 0; frame < 30; ++frame) {
    const std::vector<Transform> cleaned = played(baked.skeleton, baked.clips[0], frame / 30.0);
    const std::vector<Transform> raw = played(baked.skeleton, baked.clips[1], frame / 30.0);
    for (std::size_t joint = 0; joint < raw.size(); ++joint) {
      EXPECT_LT(distance(cleaned[joint].translation, raw[joint].translation), 0.005F);
    }
  }
}

TEST(BakeEase, ACorrectionFadesLikeACriticallyDampedSpringRoundALoop) {
  std::vector<baking::Bounds> bounds(400);
  bounds[0].least = 1;

  const std::vector<float> eased = baking::ease_within(bounds, 20, true);

  // (1 + t) / e^t, at 0, 1 and 2 time constants.
  EXPECT_FLOAT_EQ(eased[0], 1);
  EXPECT_NEAR(eased[20], 0.7358F, 1e-3F);
  EXPECT_NEAR(eased[360], 0.4060F, 1e-3F);
}

}  // namespace
}  // namespace surefoot::test
