#include "match/claims.hpp"

#include "math/scalar.hpp"

namespace surefoot {

// Rounded to the earlier part, so that the instant stays between the same two states.
std::int32_t lag_of(TickTime time, Tick tick) {
  const int ticks = std::clamp(tick - time.tick, 0, kMaxClaimedTicks);
  const float fraction = time.fraction > 0 ? saturate(time.fraction) : 0;  // 0 for a NaN
  const auto parts = static_cast<int>(floor_to_int(fraction * kPartsPerTick));
  return std::max(ticks * kPartsPerTick - std::min(parts, kPartsPerTick - 1), 0);
}

TickTime time_of_lag(std::int32_t lag, Tick tick) {
  const int ticks = (lag + kPartsPerTick - 1) / kPartsPerTick;
  return {tick - ticks, static_cast<float>(ticks * kPartsPerTick - lag) / kPartsPerTick};
}

Claim claim_of(const Sighting& sighting, Tick tick) {
  // A character stands in its first state until its delayed time reaches that.
  const TickTime shown =
      sighting.time.tick < sighting.from ? TickTime{sighting.from} : sighting.time;
  const std::int32_t lag = lag_of(shown, tick);
  const Tick at = time_of_lag(lag, tick).tick;

  const auto held = [](int ticks) {
    return static_cast<std::uint16_t>(std::clamp(ticks, 0, kMaxClaimedTicks));
  };
  return {sighting.character, lag, held(at - sighting.from), held(sighting.to - at)};
}

}  // namespace surefoot
