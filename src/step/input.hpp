#pragma once

#include "math/vector.hpp"
#include "surefoot/state.hpp"

namespace surefoot {

// The input of a player who has let go of the stick and the buttons, but has not looked away.
inline Input released(const Input& input) {
  return {.look = input.look};
}

// The stick as a level vector no longer than 1, in the frame of something that faces `yaw`.
inline Vec3 stick_vector(const Input& input, Angle yaw = 0) {
  const Vec3 stick{-static_cast<float>(input.stick_right), 0,
                   static_cast<float>(input.stick_forward)};
  return turned(clamp_length(stick / kFullStick, 1),
                radians_from_angle(static_cast<Angle>(input.look - yaw)));
}

}  // namespace surefoot
