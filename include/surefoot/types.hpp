// Plain values. Units are metres, seconds and radians; axes are right-handed with +Y up and +Z
// forward, so +X is a character's left.
//
// No floating-point arithmetic is defined in the public headers: the linker could swap an inline
// function for the host's copy, built with other flags, and change the simulation.
#pragma once

#include <compare>
#include <cstdint>

namespace surefoot {

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;
};

struct Quat {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 1;
};

struct Transform {
  Quat rotation;
  Vec3 translation;
};

inline constexpr std::int32_t kPositionUnitsPerMetre = 4096;

// Levels and characters stay within this many metres of the origin on each axis.
inline constexpr std::int32_t kWorldLimitMetres = 100'000;

// A point in the world, in 1/4096 m: as precise 100 km out as at the origin.
struct Position {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t z = 0;

  bool operator==(const Position&) const = default;
};

// A heading in 1/65536 of a turn about +Y: 0 faces +Z, and 16384 faces +X.
using Angle = std::uint16_t;

using JointIndex = std::uint16_t;
inline constexpr JointIndex kNoJoint = 0xFFFF;

// A moving part of the level.
using PlatformId = std::uint16_t;
inline constexpr PlatformId kNoPlatform = 0;

// A tick number. It wraps; differences and comparisons are right across the wrap.
struct Tick {
  std::uint32_t value = 0;

  bool operator==(const Tick&) const = default;
  constexpr Tick operator+(std::int32_t ticks) const {
    return {value + static_cast<std::uint32_t>(ticks)};
  }
  constexpr Tick operator-(std::int32_t ticks) const {
    return {value - static_cast<std::uint32_t>(ticks)};
  }
  constexpr std::int32_t operator-(Tick other) const {
    return static_cast<std::int32_t>(value - other.value);
  }
  constexpr std::strong_ordering operator<=>(Tick other) const { return (*this - other) <=> 0; }
};

// An instant between ticks: `fraction`, in [0, 1), of the way from `tick` to the next.
struct TickTime {
  Tick tick;
  float fraction = 0;
};

// The nearest Position, held within the world's limit.
Position position_from_metres(double x, double y, double z);

// `to - from`, in metres.
Vec3 metres_between(Position from, Position to);

Angle angle_from_radians(float radians);

// In [-pi, pi).
float radians_from_angle(Angle angle);

}  // namespace surefoot
