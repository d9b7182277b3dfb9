#include "lab/levels/platforms.hpp"

#include "lab/levels/shapes.hpp"
#include "math/quantise.hpp"

namespace surefoot {
namespace {

constexpr float kDoorHeight = 2.4F;

Placement placed(Vec3 metres, float yaw = 0) {
  return {Position{} + metres, yaw};
}

std::vector<Triangle> slab(Vec3 low, Vec3 high) {
  Shapes shapes;
  shapes.box(low, high);
  return shapes.triangles;
}

std::vector<Waypoint> there_and_back(Placement here, Placement there, float pause, float travel) {
  return {{here, pause, travel, true}, {there, pause, travel, true}};
}

}  // namespace

void add_course_platforms(std::vector<Platform>& platforms, float z, bool host_works_door) {
  // On the left: a shuttle beside the lane, a sliding door, and a lift that peaks at 2 m/s.
  platforms.push_back(
      {slab({-0.65F, 0, -1.2F}, {0.65F, 0.18F, 1.2F}),
       there_and_back(placed({4.8F, 0, z - 1.5F}), placed({4.8F, 0, z + 6.5F}), 2, 6)});

  Platform door{slab({-0.75F, 0, -0.05F}, {0.75F, kDoorHeight, 0.05F}),
                there_and_back(placed({6.5F, 0, z + 8}), placed({8.2F, 0, z + 8}), 2, 1.5F)};
  if (host_works_door) {
    door.path.resize(1);
    door.host_reach = 1.7F;
  }
  platforms.push_back(door);

  platforms.push_back(
      {slab({-1.45F, -0.15F, -1.45F}, {1.45F, 0, 1.45F}),
       there_and_back(placed({7.5F, 0.1F, z + 11.5F}), placed({7.5F, 3.1F, z + 11.5F}), 3, 2.25F)});

  // On the right: a door that swings shut against a wall, and a turntable.
  platforms.push_back({slab({-0.05F, 0, -1.6F}, {0.05F, kDoorHeight, 0}),
                       there_and_back(placed({-5, 0, z - 2.55F}),
                                      placed({-5, 0, z - 2.55F}, 90 * kDegree), 2, 1.5F)});

  Shapes turntable;
  turntable.pillar({}, 2.2F, 0.12F);
  platforms.push_back({turntable.triangles, {{placed({-6.5F, 0, z + 11.5F})}}, 45 * kDegree});
}

LevelGeometry lift_level() {
  constexpr float kRadius = 20;
  constexpr float kFenceHeight = 12;
  constexpr int kSides = 12;
  constexpr float kSpeed = 2;
  constexpr float kTop = 40;

  Shapes shapes;
  shapes.pillar({0, -0.5F, 0}, kRadius, 0.5F);
  const auto corner = [](int side) {
    return turned(kForward * kRadius, kTurn * static_cast<float>(side % kSides) / kSides);
  };
  for (int side = 0; side < kSides; ++side) {
    shapes.wall(corner(side), corner(side + 1), kFenceHeight);
  }

  const std::vector<Waypoint> path{{placed({}), 0, kTop / kSpeed},
                                   {placed(kUp * kTop), 0, kTop / kSpeed}};
  return {.platforms = {{shapes.triangles, path, 20 * kDegree}}};
}

}  // namespace surefoot
