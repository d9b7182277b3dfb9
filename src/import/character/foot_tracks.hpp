// Bakes what the step needs to know of a clip's feet.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "asset/character.hpp"

namespace surefoot::character_file {

struct Footfall {
  float seconds = 0;
  std::size_t leg = 0;
};

// Of a one-shot, in order of time. A foot that is down at the start has not landed.
std::vector<Footfall> footfalls_of(const Clip& clip);

// The character has legs.
FootTrack track_feet(const Character& character, std::uint16_t clip_index);

}  // namespace surefoot::character_file
