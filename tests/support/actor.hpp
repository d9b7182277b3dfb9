// A body that is moved and rounded as the step does it, with no animation.
#pragma once

#include "lab/levels/shapes.hpp"
#include "math/quantise.hpp"
#include "step/mover.hpp"

namespace surefoot::test {

struct Actor {
  const World& world;
  Position position;
  int tick_rate = 60;
  Body body;
  Vec3 velocity;
  bool grounded = true;
  float blocked = 0;
  std::uint32_t clock = 0;
  PlatformId platform = kNoPlatform;
  Angle yaw = 0;

  WorldQuery now() const { return {{{clock}}, tick_rate, body.collides}; }

  Vec3 feet() const { return position - Position{}; }

  void jump(float speed) {
    velocity.y = speed;
    grounded = false;
  }

  // `wanted` is in m/s, and moves the body only on the ground.
  void tick(Vec3 wanted, Vec3 intent) {
    const float seconds = 1.0F / static_cast<float>(tick_rate);
    MoveRequest request{position, wanted * seconds, velocity, intent, seconds, grounded};
    request.query = {{{clock + 1}}, tick_rate, body.collides};
    request.platform = platform;
    if (!grounded) {
      request.velocity.y = std::max(velocity.y - body.gravity * seconds, -body.max_fall_speed);
      request.displacement = (velocity + request.velocity) * (seconds / 2);
    }

    const MoveResult result = move_capsule(body, world, request);
    const Vec3 units = result.displacement * kPositionUnitsPerMetre;
    position.x += static_cast<std::int32_t>(round_dithered(units.x, clock, Dither::kDistance));
    position.y += static_cast<std::int32_t>(round_to_int(units.y));
    position.z += static_cast<std::int32_t>(round_dithered(units.z, clock, Dither::kDistance));
    velocity = result.velocity;
    grounded = result.grounded;
    blocked = result.blocked;
    platform = result.platform;
    yaw = static_cast<Angle>(yaw + result.turn);
    ++clock;
  }

  void tick(Vec3 wanted = {}) { tick(wanted, normalised(wanted)); }

  // Returns the number of ticks that ended in the air.
  int run(Vec3 wanted, float seconds) {
    int airborne = 0;
    for (auto left = round_to_int(seconds * static_cast<float>(tick_rate)); left > 0; --left) {
      tick(wanted);
      airborne += grounded ? 0 : 1;
    }
    return airborne;
  }

  // Whether a second of this leaves every bit of the position alone.
  bool stays_put(Vec3 wanted = {}) {
    const Position before = position;
    for (int index = 0; index < tick_rate; ++index) {
      tick(wanted);
      if (position != before || !grounded) {
        return false;
      }
    }
    return true;
  }
};

inline Position at(float x, float y, float z) {
  return Position{} + Vec3{x, y, z};
}

}  // namespace surefoot::test
