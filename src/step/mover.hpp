// The capsule mover. The character rests on a ground probe, and only the part of its capsule
// above step height collides, so on open ground it touches no triangle.
#pragma once

#include <optional>

#include "asset/character.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

struct MoveRequest {
  Position from;  // the capsule's bottom
  // On the ground: level, and its length is covered along the ground. In the air: as it is.
  Vec3 displacement;
  // In the air: the velocity at the end of the tick, if nothing is in the way.
  Vec3 velocity;
  // Where the stick points: a level unit vector, or zero.
  Vec3 intent;
  float seconds = 0;  // of the tick
  bool grounded = false;
  WorldQuery query;                   // at the end of the tick
  PlatformId platform = kNoPlatform;  // what it rode at the end of the last tick
  bool stays_aboard = false;          // it goes on riding that in the air
};

struct MoveResult {
  Vec3 displacement;  // from MoveRequest::from, not yet quantised
  // After a move that began on the ground: what it came to along the ground, slope included, but
  // not the rise or drop of a stair. Otherwise MoveRequest::velocity less what surfaces took.
  Vec3 velocity;
  // The share of MoveRequest::intent that walls and steep ground refuse at the end, from 0 to 1,
  // whether or not the character moved.
  float blocked = 0;
  bool grounded = false;
  PlatformId platform = kNoPlatform;
  Angle turn = 0;  // with the platform
};

MoveResult move_capsule(const Body& body, const World& world, const MoveRequest& request);

}  // namespace surefoot
