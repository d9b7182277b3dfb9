#pragma once

#include "math/vector.hpp"

namespace surefoot {

// A critically damped spring, solved exactly, so it follows one curve at any frame rate.
template <typename Value>
struct Spring {
  Value value{};
  Value velocity{};

  // With `stiffness` in rad/s, 96% of a gap closes in 5 / stiffness seconds.
  void follow(Value target, float stiffness, float seconds) {
    constexpr float kHalvingsPerE = 1.44269504F;
    const float decay = halved(stiffness * seconds * kHalvingsPerE);
    const Value gap = value - target;
    const Value drive = velocity + gap * stiffness;
    value = target + (gap + drive * seconds) * decay;
    velocity = (velocity - drive * (stiffness * seconds)) * decay;
  }

  // Puts it at `next`, moving as fast as it had to, so that it can later be let go smoothly.
  void drag_to(Value next, float seconds) {
    velocity = (next - value) * (1 / seconds);
    value = next;
  }
};

inline void turn_spring(Spring<Vec3>& spring, float yaw) {
  spring = {turned(spring.value, yaw), turned(spring.velocity, yaw)};
}

}  // namespace surefoot
