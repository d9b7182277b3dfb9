#pragma once

#include <cstdint>

#include "surefoot/state.hpp"

namespace surefoot {

// A character's slot in a match.
struct Occupant {
  bool alive = false;
  std::uint16_t generation = 0;
  std::uint16_t kind = 0;
  State state;
  Effects effects;  // what the game has done to it, for its next step
};

// The live item that `id` names, or null.
template <class Items, class Id>
auto* find_live(Items& items, Id id) {
  const bool live =
      id.slot < items.size() && items[id.slot].alive && items[id.slot].generation == id.generation;
  return live ? &items[id.slot] : nullptr;
}

template <class Items>
std::optional<std::uint16_t> free_slot(const Items& items) {
  for (std::size_t slot = 0; slot < items.size(); ++slot) {
    if (!items[slot].alive) {
      return static_cast<std::uint16_t>(slot);
    }
  }
  return std::nullopt;
}

}  // namespace surefoot
