// Which others block a character in its next step.
#pragma once

#include <span>

#include "match/seen.hpp"

namespace surefoot {

// Capsules further apart than this many metres cannot meet within a tick at the speed of a dash.
inline constexpr float kNeighbourGap = 1;

// What `character` in `state` would be told of `other`, if that is near and blocks it.
std::optional<Neighbour> neighbour_of(CharacterId id, const Character& character,
                                      const State& state, const Seen& other);

// The nearest, in an order that owes nothing to that of `others`.
Neighbours neighbours_among(CharacterId id, const Character& character, const State& state,
                            std::span<const Seen> others);

inline bool are_allies(const State& first, const State& second) {
  return first.team != 0 && first.team == second.team;
}

}  // namespace surefoot
