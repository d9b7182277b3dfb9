// What a player says was on the screen at one input, in the whole numbers that a packet carries.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "surefoot/combat.hpp"

namespace surefoot {

inline constexpr int kMaxClaims = 8;
// At 8 m/s and 20 Hz, one part is 1.6 mm.
inline constexpr int kPartsPerTick = 256;
// No history is longer, at any tick rate.
inline constexpr int kMaxClaimedTicks = 1024;

struct Claim {
  CharacterId id;
  std::int32_t lag = 0;  // of the instant behind the input's tick, in parts
  // Ticks from the instant's tick to the states that it is drawn from. With 0 `ahead`, it is
  // stepped on from the earlier one.
  std::uint16_t back = 0;
  std::uint16_t ahead = 0;

  bool operator==(const Claim&) const = default;
};

struct Claims {
  std::int32_t usual_lag = 0;  // as Claim::lag, for every character that is not listed
  // Ticks from the newest snapshot to the input: how long news of a hit takes to get to the player.
  std::uint16_t blind_ticks = 0;
  std::uint16_t count = 0;
  std::array<Claim, kMaxClaims> items{};  // in rising order of slot; then blanks

  std::span<const Claim> all() const { return {items.data(), count}; }
  bool operator==(const Claims&) const = default;
};

// The nearest lag to an instant, and back. `tick` is the input's.
std::int32_t lag_of(TickTime time, Tick tick);
TickTime time_of_lag(std::int32_t lag, Tick tick);

Claim claim_of(const Sighting& sighting, Tick tick);

}  // namespace surefoot
