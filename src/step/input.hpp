#pragma once

#include <algorithm>

#include "math/vector.hpp"
#include "surefoot/state.hpp"

namespace surefoot {

// The input of a player who has let go of the stick and the buttons, but has not looked away.
inline Input released(const Input& input) {
  return {.look = input.look, .pitch = input.pitch};
}

// A gamepad's -128 counts as a full stick, and a look goes no further than straight up or down.
inline Input within_range(Input input) {
  constexpr std::int16_t kQuarterTurn = 1 << 14;
  const auto hold = [](std::int8_t& axis) { axis = std::max<std::int8_t>(axis, -kFullStick); };

  hold(input.stick_right);
  hold(input.stick_forward);
  std::for_each(input.axes.begin(), input.axes.end(), hold);
  input.pitch = std::clamp<std::int16_t>(input.pitch, -kQuarterTurn, kQuarterTurn);
  input.target = input.target.set == 1 ? input.target : Target{};
  return input;
}

// The stick as a level vector no longer than 1, in the frame of something that faces `yaw`.
inline Vec3 stick_vector(const Input& input, Angle yaw = 0) {
  const Vec3 stick{-static_cast<float>(input.stick_right), 0,
                   static_cast<float>(input.stick_forward)};
  return turned(clamp_length(stick / kFullStick, 1),
                radians_from_angle(static_cast<Angle>(input.look - yaw)));
}

}  // namespace surefoot
