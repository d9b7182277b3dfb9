// Observers are not told what a player has pressed and not yet done, nor the game's private values.
#pragma once

#include "asset/character.hpp"

namespace surefoot {

// Without the presses and all of the values: what every peer has, whatever the character.
inline State observed(State state) {
  state.presses = {};
  state.values = {};
  return state;
}

// What an observer has.
inline State observed(const State& state, const Character& character) {
  State seen = observed(state);
  const std::vector<GameValue>& values = character.graph.triggers.values;
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (values[index].shared) {
      seen.values[index] = state.values[index];
    }
  }
  return seen;
}

}  // namespace surefoot
