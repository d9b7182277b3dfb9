// The examples on the mannequin's clips, and levels to try them on.
#pragma once

#include <stdexcept>

#include "lab/levels/shapes.hpp"
#include "lab/mannequin/mannequin.hpp"
#include "support/files.hpp"
#include "support/solo.hpp"

namespace surefoot::test {

inline CharacterPtr bake_file(const std::filesystem::path& file,
                              const std::filesystem::path& assets = {}) {
  Warnings warnings;
  const Result<BakedCharacter> baked = bake_lab_character(file, assets, warnings);
  if (!baked) {
    throw std::runtime_error(baked.error());
  }
  EXPECT_EQ(warnings, Warnings{});
  return baked->character;
}

inline const CharacterPtr& shooter_example() {
  static const CharacterPtr character = bake_file(source_path("examples/shooter.toml"));
  return character;
}

inline const CharacterPtr& action_example() {
  static const CharacterPtr character = bake_file(source_path("examples/action.toml"));
  return character;
}

// A floor at y = 0 with boxes on it, each between two corners.
inline std::unique_ptr<World> floor_with(std::initializer_list<std::pair<Vec3, Vec3>> boxes) {
  Shapes shapes;
  shapes.floor({-100, 0, -100}, {100, 0, 100});
  for (const auto& [low, high] : boxes) {
    shapes.box(low, high);
  }
  return make_triangle_world(shapes.triangles);
}

// One slope along +Z through the origin.
inline std::unique_ptr<World> incline(float degrees) {
  const float rise = 50 * sine(degrees * kDegree) / cosine(degrees * kDegree);
  Shapes shapes;
  shapes.quad({-50, -rise, -50}, {-50, rise, 50}, {50, rise, 50}, {50, -rise, -50});
  return make_triangle_world(shapes.triangles);
}

inline Input aimed_at(Vec3 place, Input input = {}) {
  input.target = target_at(Position{} + place, {});
  return input;
}

inline Vec3 velocity_of(const Solo& solo) {
  return metres_per_second(solo.state.velocity);
}

}  // namespace surefoot::test
