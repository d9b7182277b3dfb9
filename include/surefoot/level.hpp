// A level with moving parts, for the built-in world.
#pragma once

#include <memory>
#include <vector>

#include "surefoot/world.hpp"

namespace surefoot {

inline constexpr Groups kFirstGroup = 1;

// A stop on a platform's path.
struct Waypoint {
  Placement placement;  // the yaw is not wrapped: from 0 to 2 pi is a whole turn
  float pause = 0;      // seconds that it stays
  float travel = 0;     // seconds to the next stop, or from the last one back to the first
  bool eased = false;   // whether that travel starts and ends gently
};

// A lift, a door or a moving wall. It shifts, and turns about +Y.
struct Platform {
  std::vector<Triangle> triangles;  // about its own origin
  // It goes round this for ever, and arrives at the first stop at tick 0.
  std::vector<Waypoint> path;
  float spin = 0;  // radians a second, on top of the path's yaw
  // If this is not 0, Server::move_platform moves it, up to this many metres from its only stop
  // along each axis.
  float host_reach = 0;
  Groups groups = kFirstGroup;
};

struct LevelGeometry {
  std::vector<Triangle> triangles;  // those that never move
  std::vector<Groups> groups;       // by triangle; those past its end are in kFirstGroup
  std::vector<Platform> platforms;  // the PlatformId of each is its index plus 1
};

// Why a World cannot be made from this level, or null if it can.
const char* find_problem(const LevelGeometry& level);

// `level` must have no problem. Its triangles are solid from both sides.
std::unique_ptr<World> make_world(const LevelGeometry& level);

}  // namespace surefoot
