// What the state codec expects of a field, from the baseline and the fields that come before it.
// A wrong guess costs bits and nothing else. No state can overflow one.
#pragma once

#include <cstdint>

#include "surefoot/state.hpp"

namespace surefoot {

struct LevelVelocity {
  std::int64_t x = 0;
  std::int64_t z = 0;
};

// For a character that faces where it moves: it turns as the look and the stick have.
std::int64_t yaw_after_steering(const State& base, const State& state);

// The baseline's velocity, turned with the body.
LevelVelocity velocity_after_turning(const State& base, const State& state);

// The same, then scaled and turned as the first two parameters have been. That suits a blend by
// speed, or by velocity to the right and forwards.
LevelVelocity velocity_after_blending(const State& base, const State& state);

// Position units covered in `ticks`, while a velocity changes evenly from `from` to `to`.
std::int64_t travel(std::int64_t from, std::int64_t to, std::int64_t ticks, int tick_rate);

// Where the state's motion began, as far as its records still tell.
Phase entry_phase(const State& state);

// The phase goes on at its mean rate since the state began.
std::int64_t phase_at_mean_rate(const State& base, std::int64_t ticks);

}  // namespace surefoot
