// Between the state's integers and the floats that the stages work in.
#pragma once

#include <cstdint>

#include "math/vector.hpp"
#include "surefoot/state.hpp"

namespace surefoot {

inline constexpr float kMetresPerUnit = 1.0F / kPositionUnitsPerMetre;
inline constexpr std::int32_t kWorldLimitUnits = kWorldLimitMetres * kPositionUnitsPerMetre;
inline constexpr float kAngleUnitsPerRadian = 65536 / kTurn;

// Holds a coordinate within the world's limit.
inline std::int32_t within_world(std::int64_t units) {
  return static_cast<std::int32_t>(
      std::clamp<std::int64_t>(units, -kWorldLimitUnits, kWorldLimitUnits));
}

inline bool is_in_world(Position p) {
  return p == Position{within_world(p.x), within_world(p.y), within_world(p.z)};
}

// The Position nearest to `metres` away from `anchor`.
inline Position operator+(Position anchor, Vec3 metres) {
  return {within_world(anchor.x + round_to_int(metres.x * kPositionUnitsPerMetre)),
          within_world(anchor.y + round_to_int(metres.y * kPositionUnitsPerMetre)),
          within_world(anchor.z + round_to_int(metres.z * kPositionUnitsPerMetre))};
}

// `to - from`, in metres.
inline Vec3 operator-(Position to, Position from) {
  return Vec3{static_cast<float>(to.x - from.x), static_cast<float>(to.y - from.y),
              static_cast<float>(to.z - from.z)} *
         kMetresPerUnit;
}

// Sequences of rounding thresholds. A rounded rate feeds a rounded distance, so the two must never
// fall into step: these are 2^32 over the plastic number and over its square, the pair that fills
// a square most evenly. A pair of square roots left ten times the error.
enum class Dither : std::uint32_t {
  kRate = 0xC13FA9A9,
  kDistance = 0x91E10DA5,
};

// Rounds up or down so that the errors of successive ticks cancel. Rounding to the nearest would
// repeat the same error on every tick of a steady walk. A whole number stays as it is.
inline std::int64_t round_dithered(double value, std::uint32_t clock, Dither dither) {
  const std::uint32_t threshold = clock * static_cast<std::uint32_t>(dither);
  return floor_to_int(value + threshold * (1.0 / 4294967296.0));
}

inline std::int16_t saturate_to_16_bits(std::int64_t value) {
  return static_cast<std::int16_t>(std::clamp<std::int64_t>(value, -INT16_MAX, INT16_MAX));
}

}  // namespace surefoot
