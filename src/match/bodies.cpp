#include "match/bodies.hpp"

#include <tuple>
#include <utility>

#include "step/drive.hpp"
#include "step/neighbours.hpp"

namespace surefoot {
namespace {

bool is_blocked_by(const Character& character, const State& state, const Seen& other) {
  const Combat& combat = character.combat;
  return (combat.blocked_by & other.character->combat.groups) != 0 &&
         (combat.blocked_by_allies || !are_allies(state, other.state())) &&
         is_solid(character, state) && is_solid(*other.character, other.state());
}

bool is_nearer(const Neighbour& a, const Neighbour& b) {
  const float a_gap = gap_to(a);
  const float b_gap = gap_to(b);
  return std::tie(a_gap, a.x, a.z, a.yield) < std::tie(b_gap, b.x, b.z, b.yield);
}

}  // namespace

std::optional<Neighbour> neighbour_of(CharacterId id, const Character& character,
                                      const State& state, const Seen& other) {
  const Vec3 offset = other.position - state.position;
  const float span = character.body.radius + other.character->body.radius;
  const bool level = offset.y < height_in(character, state) &&
                     -offset.y < height_in(*other.character, other.state());
  if (!level || length(horizontal(offset)) >= span + kNeighbourGap ||
      !is_blocked_by(character, state, other)) {
    return std::nullopt;
  }

  const auto units = [](float metres) {
    return saturate_to_16_bits(round_to_int(metres * kNeighbourUnitsPerMetre));
  };
  const float share =
      other.character->combat.mass / (character.combat.mass + other.character->combat.mass);
  Neighbour neighbour{units(offset.x), units(offset.z), static_cast<std::uint16_t>(units(span)),
                      static_cast<std::uint16_t>(round_to_int(share * kWholeYield))};

  // Two that stand on one spot have only their slots to part them.
  if (neighbour.x == 0 && neighbour.z == 0) {
    neighbour.x = id.slot < other.party.id.slot ? 1 : -1;
  }
  return neighbour;
}

Neighbours neighbours_among(CharacterId id, const Character& character, const State& state,
                            std::span<const Seen> others) {
  Neighbours nearest{};
  for (const Seen& other : others) {
    std::optional<Neighbour> unplaced = neighbour_of(id, character, state, other);
    for (Neighbour& place : nearest) {
      if (unplaced && place.span == 0) {
        place = *std::exchange(unplaced, std::nullopt);
      } else if (unplaced && is_nearer(*unplaced, place)) {
        std::swap(place, *unplaced);
      }
    }
  }
  return nearest;
}

}  // namespace surefoot
