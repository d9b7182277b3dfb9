#include "lab/levels/built_in.hpp"

#include "lab/levels.hpp"
#include "lab/levels/platforms.hpp"
#include "lab/levels/shapes.hpp"
#include "math/random.hpp"
#include "math/vector.hpp"

namespace surefoot {
namespace {

// An ordinary staircase.
constexpr float kRise = 0.18F;
constexpr float kTread = 0.3F;

constexpr float kTangentOf15 = 0.26794919F;
constexpr float kTangentOf30 = 0.57735027F;
constexpr float kTangentOf55 = 1.42814801F;

// Higher above the ground than any jump.
constexpr float kFence = 12;

// The course is a lane that a runner crosses unhindered, between two strips of obstacles. It
// repeats along Z, so wherever a wanderer is, all of it is near.
constexpr float kLaneHalfWidth = 4;
constexpr float kCourseHalfWidth = 9;
constexpr float kSectionLength = 30;
constexpr float kClearing = 3;  // of level ground on each side of a section's origin
constexpr int kSectionsBehind = 1;
constexpr int kSectionsAhead = 10;

// The measuring levels reach this far from the spawn: over 30 s of sprinting along Z.
constexpr float kFieldHalfLength = 400;
constexpr float kFieldHalfWidth = 150;

// Returns the z at which they end.
float add_stairs_and_slopes(Shapes& shapes, float z) {
  constexpr int kSteps = 6;
  constexpr float kHeight = kSteps * kRise;
  constexpr float kHillRun = 2.5F;

  Profile first(z);
  first.stairs(kSteps, kTread, kRise).level(1).ramp(kHeight / kTangentOf30, -kHeight);
  Profile second(first.end().z + 1);
  second.ramp(kHeight / kTangentOf30, kHeight).level(1.5F);
  second.stairs(kSteps - 1, kTread, -kRise).ramp(0, -kRise);
  Profile hill(second.end().z + 1);
  hill.ramp(kHillRun, kHillRun * kTangentOf15).ramp(kHillRun, -kHillRun * kTangentOf15);

  for (const Profile& profile : {first, second, hill}) {
    shapes.extrude(profile, -kLaneHalfWidth, kLaneHalfWidth);
  }
  return hill.end().z;
}

void add_rough_ground(Shapes& shapes, float from, float to, Random& random) {
  constexpr float kCell = 0.5F;
  constexpr float kHighest = 0.15F;  // keeps every face under 25 degrees
  constexpr int kColumns = static_cast<int>(2 * kCourseHalfWidth / kCell);
  const int rows = static_cast<int>((to - from) / kCell);

  shapes.terrain({-kCourseHalfWidth, 0, from}, kCell, kColumns, rows, [&](int, int row) {
    return row == 0 || row == rows ? 0 : random.between(0, kHighest);
  });
}

void add_obstacles(Shapes& shapes, float z) {
  // On the left: a slope too steep to climb, then ledges to step onto, to jump onto and to fall
  // off.
  shapes.extrude(Profile(z - 3).ramp(1.5F, 1.5F * kTangentOf55).ramp(1.5F, -1.5F * kTangentOf55), 6,
                 kCourseHalfWidth);
  shapes.box({5.5F, 0, z + 2}, {kCourseHalfWidth, 0.3F, z + 4});
  shapes.box({5.5F, 0, z + 4}, {kCourseHalfWidth, 0.6F, z + 6});
  shapes.box({6, 0, z + 13}, {kCourseHalfWidth, 0.8F, z + 16});

  // On the right: pillars, a square corner and a sharp one.
  shapes.pillar({-5.2F, 0, z + 1}, 0.4F, 3);
  shapes.pillar({-7, 0, z + 2.5F}, 0.25F, 3);
  shapes.pillar({-6.5F, 0, z + 15}, 0.8F, 3);
  shapes.box({-7.3F, 0, z - 2.5F}, {-7, 2.5F, z});
  shapes.box({-7, 0, z - 2.5F}, {-5, 2.5F, z - 2.2F});
  shapes.wall({-6.5F, 0, z + 5}, {-kCourseHalfWidth, 0, z + 9}, 2.5F);
}

void add_field(Shapes& shapes, const Profile& profile) {
  const Vec3 start = profile.points().front();
  shapes.extrude(profile, -kFieldHalfWidth, kFieldHalfWidth);
  shapes.enclosure({-kFieldHalfWidth, start.y, start.z},
                   {kFieldHalfWidth, kFence, profile.end().z});
}

LevelGeometry flat() {
  // An hour at 10 m/s is 36 km.
  constexpr float kHalfSide = 50'000;
  Shapes shapes;
  shapes.floor({-kHalfSide, 0, -kHalfSide}, {kHalfSide, 0, kHalfSide});
  return {shapes.triangles};
}

LevelGeometry course() {
  const Vec3 low{-kCourseHalfWidth, 0, -kSectionsBehind * kSectionLength - 2 * kClearing};
  const Vec3 high{kCourseHalfWidth, kFence, kSectionsAhead * kSectionLength};

  Shapes shapes;
  shapes.floor(low, high);
  shapes.enclosure(low, high);

  std::vector<Platform> platforms;
  Random random(1);
  for (int section = -kSectionsBehind; section < kSectionsAhead; ++section) {
    const float z = static_cast<float>(section) * kSectionLength;
    const float smooth_until = add_stairs_and_slopes(shapes, z + kClearing);
    add_rough_ground(shapes, smooth_until, z + kSectionLength - kClearing, random);
    add_obstacles(shapes, z);
    add_course_platforms(platforms, z, section == 0);
  }
  return {shapes.triangles, {}, platforms};
}

LevelGeometry slopes() {
  constexpr float kRun = 10;
  constexpr float kHeight = kRun * kTangentOf30;
  constexpr int kRidges = static_cast<int>(kFieldHalfLength / (2 * kRun));

  // Halfway up a ramp is at the origin.
  Profile profile(-kRidges * 2 * kRun - kRun / 2, -kHeight / 2);
  while (profile.end().z < kFieldHalfLength) {
    profile.ramp(kRun, kHeight).ramp(kRun, -kHeight);
  }

  Shapes shapes;
  add_field(shapes, profile);
  return {shapes.triangles};
}

LevelGeometry stairs() {
  constexpr int kSteps = 32;
  constexpr float kLanding = 0.6F;  // on top of the last tread
  constexpr float kFlight = kSteps * kTread + kLanding;
  constexpr int kSummits = static_cast<int>(kFieldHalfLength / (2 * kFlight));

  // The middle of the tread halfway up a flight is at the origin.
  Profile profile(-kSummits * 2 * kFlight - (kSteps - 1) * kTread / 2, -kSteps * kRise / 2);
  while (profile.end().z < kFieldHalfLength) {
    profile.stairs(kSteps, kTread, kRise).level(kLanding);
    profile.stairs(kSteps, kTread, -kRise).level(kLanding);
  }

  Shapes shapes;
  add_field(shapes, profile);
  return {shapes.triangles};
}

constexpr std::array<BuiltInLevel, 5> kLevels{{{"course", course},
                                               {"flat", flat},
                                               {"lift", lift_level},
                                               {"slopes", slopes},
                                               {"stairs", stairs}}};

}  // namespace

std::span<const BuiltInLevel> built_in_levels() {
  return kLevels;
}

std::vector<Triangle> benchmark_terrain() {
  constexpr int kCells = 256;
  constexpr float kCell = 0.5F;
  constexpr float kStart = -kCells * kCell / 2;

  Shapes shapes;
  shapes.terrain({kStart, 0, kStart}, kCell, kCells, kCells, [](int column, int row) {
    const float x = kStart + static_cast<float>(column) * kCell;
    const float z = kStart + static_cast<float>(row) * kCell;
    return sine(0.15F * x) * cosine(0.13F * z) + 0.25F * sine(0.7F * x + 1) * sine(0.6F * z) +
           0.05F * sine(2.9F * x) * cosine(3.1F * z);
  });
  return shapes.triangles;
}

}  // namespace surefoot
