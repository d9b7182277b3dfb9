// What a Press means. Any byte is safe to read: one that names nothing matches nothing.
#pragma once

#include "asset/triggers.hpp"

namespace surefoot {

// Buttons are from 1, and directions follow them.
inline constexpr int kFirstDirectionSymbol = 1 + kMaxButtons;
// Added to a press that has set off a transition.
inline constexpr int kUsedSymbol = 32;

inline bool is_used(Press press) {
  return press.symbol >= kUsedSymbol;
}

// As a bit of Input::buttons; 0 if it is not a button.
inline unsigned button_bit(Press press) {
  return 1U << (press.symbol % kUsedSymbol) >> 1U & ((1U << kMaxButtons) - 1);
}

// As a bit of CommandStep::directions; 0 if it is not a direction.
inline unsigned direction_bit(Press press) {
  return 1U << (press.symbol % kUsedSymbol) >> kFirstDirectionSymbol;
}

inline int press_age(Press press, const State& state) {
  return static_cast<std::uint8_t>(state.clock - press.clock);
}

// The next direction after the press at `index`, which is when the stick left it. Null if none.
inline const Press* next_direction(const State& state, int index) {
  while (++index < kRememberedPresses) {
    if (direction_bit(state.presses[index]) != 0) {
      return &state.presses[index];
    }
  }
  return nullptr;
}

}  // namespace surefoot
