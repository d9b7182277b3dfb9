// The step's workload: characters that walk circles on rolling ground, and ignore each other.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "asset/character.hpp"
#include "math/vector.hpp"
#include "surefoot/world.hpp"

namespace surefoot::bench {

inline constexpr int kTickRate = 60;
inline constexpr float kSpeed = 4;          // m/s
inline constexpr float kCircleRadius = 10;  // m
inline constexpr float kTurnPerTick = kSpeed / kCircleRadius / kTickRate;

struct Circle {
  Vec3 start;  // on the ground
  float first_heading = 0;

  float heading(int tick) const { return first_heading + kTurnPerTick * static_cast<float>(tick); }
};

// One character for each circle.
class Crowd {
 public:
  virtual ~Crowd() = default;

  // Puts each at the start of its circle, already at speed.
  virtual void restart() = 0;
  // Moves each for one tick along its heading.
  virtual void tick(int tick) = 0;
  virtual Vec3 feet(std::size_t index) const = 0;
};

// Bullet's btKinematicCharacterController, with no animation and no dynamics world around it.
std::unique_ptr<Crowd> make_bullet_crowd(std::span<const Triangle> terrain, const Body& body,
                                         const std::vector<Circle>& circles);

}  // namespace surefoot::bench
