// Runs a match and checks every one of the server's steps against the level's own triangles.
#pragma once

#include <cstdint>
#include <string>

#include "lab/sim/settings.hpp"

namespace surefoot::soak {

struct Counts {
  std::uint64_t steps = 0;

  // Faults.
  std::uint64_t passed_through = 0;  // a floor, a wall or a platform
  std::uint64_t inside = 0;          // steps that ended so
  std::uint64_t corrections = 0;     // but for those of putting a character back after a fall
  std::string first_fault;

  // No faults.
  std::uint64_t falls_off = 0;  // below the whole level, having passed through nothing
  std::uint64_t crushes = 0;    // times that a platform with no room to push passed through
  std::uint64_t riding = 0;     // steps on a platform

  bool is_clean() const { return passed_through + inside + corrections == 0; }
};

// Faults that show that the checks can fail.
enum class Plant : std::uint8_t {
  kNone,
  kDrop,   // now and then every peer drops a character through the floor
  kThin,   // every peer moves a capsule of half the radius
  kNudge,  // now and then the server alone turns a character
};

Counts run(SimSettings settings, std::uint64_t steps, Plant plant = Plant::kNone);

}  // namespace surefoot::soak
