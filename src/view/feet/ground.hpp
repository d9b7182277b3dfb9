// The ground as the feet see it. Points are in metres from the displayed root, on the world's axes.
#pragma once

#include <optional>

#include "asset/character.hpp"
#include "surefoot/world.hpp"
#include "view/spring.hpp"

namespace surefoot {

// How the displayed root moves over its platform.
struct Carriage {
  Position position;
  float yaw = 0;
  Vec3 velocity;  // level
  float yaw_rate = 0;
  bool grounded = false;
  PlatformId platform = kNoPlatform;
  WorldQuery world;
};

// A plane that is not upright.
struct Patch {
  Vec3 point;
  Vec3 gradient;  // level; the rise for each metre along it
  PlatformId platform = kNoPlatform;

  float height_at(Vec3 at) const { return point.y + dot(gradient, at - point); }
  Vec3 under(Vec3 at) const { return {at.x, height_at(at), at.z}; }
};

class GroundProbe {
 public:
  GroundProbe(const World& world, const Body& body, const Carriage& carriage)
      : world_(&world), body_(&body), root_(carriage.position), query_(carriage.world) {}

  // The surface within about a step above or below `point`, if there is one.
  std::optional<Patch> near(Vec3 point) const;

  // Square to that surface; a metre if there is none.
  float height_of(Vec3 point) const { return height_over(near(point), point); }
  static float height_over(const std::optional<Patch>& patch, Vec3 point);

 private:
  const World* world_;
  const Body* body_;
  Position root_;
  WorldQuery query_;
};

// The plane that the body rides on: the ground with stairs and bumps smoothed into a ramp.
class Ramp {
 public:
  // `moved` is the root's move since the last frame. While not `active` the plane levels out at
  // the root.
  void follow(const GroundProbe& ground, const Carriage& carriage, Vec3 moved, bool active,
              float seconds);
  void start(const GroundProbe& ground, bool active);
  void turn_by(float yaw) { turn_spring(gradient_, yaw); }

  Patch plane() const { return {{0, height_.value, 0}, gradient_.value}; }

 private:
  Spring<float> height_;
  Spring<Vec3> gradient_;
};

}  // namespace surefoot
