#pragma once

#include <string>
#include <vector>

#include "asset/clip.hpp"
#include "asset/combat.hpp"
#include "asset/graph.hpp"
#include "asset/skeleton.hpp"
#include "surefoot/character.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

// The capsule and how it moves. `height` is at least `step_height + 2 * radius`.
struct Body {
  float radius = 0.3F;
  float height = 1.8F;
  float step_height = 0.4F;
  float slope_limit_cosine = 0.70710678F;  // of the steepest ground that it can stand on
  float gravity = 20;                      // m/s^2
  float max_fall_speed = 55;               // m/s
  float friction = 15;                     // m/s^2 that the ground takes from a knockback
  Groups collides = kAllGroups;

  static auto members(auto& self) {
    return std::tie(self.radius, self.height, self.step_height, self.slope_limit_cosine,
                    self.gravity, self.max_fall_speed, self.friction, self.collides);
  }
};

// Something that travels with a character and that the runtime never reads, such as a skinned
// mesh. Whoever knows the tag checks the bytes.
struct Attachment {
  std::string tag;
  std::string bytes;
};

struct Character {
  std::string name;
  Skeleton skeleton;
  Rig rig;
  std::vector<Clip> clips;
  Graph graph;
  Body body;
  Combat combat;
  std::vector<Attachment> attachments;
};

}  // namespace surefoot
