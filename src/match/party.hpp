#pragma once

#include <cstdint>

#include "surefoot/net.hpp"

namespace surefoot {

// A character in a match.
struct Party {
  CharacterId id;
  std::uint16_t kind = 0;  // its index in MatchSettings::characters
};

}  // namespace surefoot
