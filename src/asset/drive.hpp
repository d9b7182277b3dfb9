// What moves a character while it is in a state.
#pragma once

#include <cstdint>
#include <tuple>

#include "asset/expression.hpp"

namespace surefoot {

// What a state turns the character towards, on top of its root motion.
enum class Facing : std::uint8_t { kNone, kMove, kLook };

struct Drive {
  Facing facing = Facing::kNone;
  float turn_rate = 0;     // rad/s
  float launch_speed = 0;  // upward on entry, m/s

  static auto members(auto& self) {
    return std::tie(self.facing, self.turn_rate, self.launch_speed);
  }
};

}  // namespace surefoot
