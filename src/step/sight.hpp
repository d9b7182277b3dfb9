#pragma once

#include "math/quantise.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

// Tries a chain of touching balls after `from` and up to `to`, which no surface across the line can
// slip between.
inline bool is_line_clear(const World& world, const WorldQuery& query, Position from, Position to,
                          float radius) {
  const Vec3 line = to - from;
  const auto links = static_cast<int>(length(line) / (1.5F * radius)) + 1;
  std::array<Contact, 1> contact;
  for (int link = 1; link <= links; ++link) {
    const Position centre = from + line * (static_cast<float>(link) / static_cast<float>(links));
    if (world.overlap({centre, 0, radius}, contact, query) > 0) {
      return false;
    }
  }
  return true;
}

}  // namespace surefoot
