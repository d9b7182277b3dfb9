#pragma once

#include <span>

#include "match/claims.hpp"
#include "net/snapshot_reader.hpp"

namespace surefoot {

// The player's own character, before the step that the claims go with.
struct Claimant {
  CharacterId id;
  const Character& character;
  const State& state;
};

// Of all that are in sight, those that the next step could meet, and those nearest to the aim.
// With no sightings, every character counts as seen in its newest state. Stale ones are ignored.
Claims choose_claims(const MatchSettings& match, const Claimant& own,
                     std::span<const Remote> remotes, std::span<const Sighting> sightings,
                     Tick newest_snapshot);

}  // namespace surefoot
