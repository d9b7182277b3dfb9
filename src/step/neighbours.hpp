// Other characters' capsules, as the mover meets them. They only change the move that is asked of
// it, so the level always has the last word and nobody is pushed through a wall.
#pragma once

#include "math/vector.hpp"
#include "step/mover.hpp"
#include "surefoot/state.hpp"

namespace surefoot {

inline constexpr float kNeighbourUnitsPerMetre = 1024;
inline constexpr float kWholeYield = 1024;

inline Vec3 offset_to(const Neighbour& neighbour) {
  return Vec3{static_cast<float>(neighbour.x), 0, static_cast<float>(neighbour.z)} /
         kNeighbourUnitsPerMetre;
}

// Between the capsules; negative if they overlap.
inline float gap_to(const Neighbour& neighbour) {
  return length(offset_to(neighbour)) -
         static_cast<float>(neighbour.span) / kNeighbourUnitsPerMetre;
}

inline bool is_solid(const Character& character, const State& state) {
  const std::vector<Defence>& defences = character.combat.defences;
  return defences.empty() || defences[state.state].solid;
}

// Bends the displacement round them, and pushes it out of them. Returns the share of the intent
// that they refuse, as MoveResult::blocked. One who `attacks` stops at a capsule that is ahead,
// since it would miss if it slid round.
float jostle(const Neighbours& neighbours, bool attacks, MoveRequest& request);

}  // namespace surefoot
