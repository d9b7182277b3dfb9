#include "lab/soak/soak.hpp"

#include <gtest/gtest.h>

#include "support/characters.hpp"
#include "support/platforms.hpp"

namespace surefoot::test {
namespace {

soak::Counts soak_on(const LevelGeometry& geometry, soak::Plant plant, double knockbacks = 0) {
  const Level level{"", geometry, make_world(geometry)};
  return soak::run({.characters = {mannequin()},
                    .level = &level,
                    .spawns = {{}},
                    .network = *network_profile("bad"),
                    .knockbacks = knockbacks},
                   1100, plant);
}

// A closed room that is too small to keep away from its walls.
LevelGeometry cell(bool rises) {
  const std::vector<Triangle> walls = block({-0.8F, 0, -0.8F}, {0.8F, 4, 0.8F});
  return rises ? LevelGeometry{.platforms = {{walls, shuttling({}, {0, 5, 0}, 2), 1}}}
               : LevelGeometry{walls};
}

TEST(Soak, FindsEachPlantedFaultAndNothingWithoutOne) {
  for (const bool rises : {false, true}) {
    const soak::Counts clean = soak_on(cell(rises), soak::Plant::kNone);
    EXPECT_TRUE(clean.is_clean()) << clean.first_fault;

    const soak::Counts dropped = soak_on(cell(rises), soak::Plant::kDrop);
    EXPECT_GT(dropped.passed_through + dropped.inside, 0U);
    EXPECT_GT(soak_on(cell(rises), soak::Plant::kThin).inside, 0U);
    EXPECT_EQ(soak_on(cell(rises), soak::Plant::kNudge).corrections, 2U);
  }
}

TEST(Soak, TellsFallingOffTheRimFromFallingThrough) {
  Shapes small;
  small.floor({-1, 0, -1}, {1, 0, 1});
  const soak::Counts off = soak_on({small.triangles}, soak::Plant::kNone, 120);
  EXPECT_GT(off.falls_off, 0U);
  EXPECT_TRUE(off.is_clean()) << off.first_fault;

  Shapes wide;
  wide.floor({-500, 0, -500}, {500, 0, 500});
  const soak::Counts through = soak_on({wide.triangles}, soak::Plant::kDrop);
  EXPECT_GT(through.passed_through, 0U);
  EXPECT_EQ(through.falls_off, 0U);
}

}  // namespace
}  // namespace surefoot::test
