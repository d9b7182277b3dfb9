#include "net/state_guesses.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>

namespace surefoot {
namespace {

// Fixed point, for sines and cosines.
constexpr std::int64_t kOne = 1 << 14;
constexpr std::int64_t kWholeUnitsPerRadian = 10430;
// The series below hold to within 4% up to a radian.
constexpr std::int64_t kMostTurn = kWholeUnitsPerRadian;

// To the nearest, for a positive `divisor`.
std::int64_t divided(std::int64_t value, std::int64_t divisor) {
  return (value + (value < 0 ? -divisor : divisor) / 2) / divisor;
}

// Turns and scales `velocity` as the complex number (`real` + i `imaginary`) / `divisor` does.
LevelVelocity multiplied(LevelVelocity velocity, std::int64_t real, std::int64_t imaginary,
                         std::int64_t divisor) {
  return {divided(velocity.x * real + velocity.z * imaginary, divisor),
          divided(velocity.z * real - velocity.x * imaginary, divisor)};
}

}  // namespace

std::int64_t yaw_after_steering(const State& base, const State& state) {
  const Input& from = base.input;
  const Input& to = state.input;
  const std::int64_t cross =
      from.stick_right * to.stick_forward - from.stick_forward * to.stick_right;
  const std::int64_t dot =
      from.stick_right * to.stick_right + from.stick_forward * to.stick_forward;

  // A small angle is near its tangent.
  const std::int64_t turn = dot > std::abs(cross) ? divided(cross * kWholeUnitsPerRadian, dot) : 0;
  return base.yaw + (to.look - from.look) + turn;
}

LevelVelocity velocity_after_turning(const State& base, const State& state) {
  const std::int64_t turn = static_cast<std::int16_t>(state.yaw - base.yaw);
  const std::int64_t angle = std::clamp(turn, -kMostTurn, kMostTurn) * kOne / kWholeUnitsPerRadian;
  const std::int64_t square = angle * angle / kOne;
  const std::int64_t cosine = kOne - square / 2;
  const std::int64_t sine = angle - angle * square / (6 * kOne);
  return multiplied({base.velocity.x, base.velocity.z}, cosine, sine, kOne);
}

LevelVelocity velocity_after_blending(const State& base, const State& state) {
  const LevelVelocity turned = velocity_after_turning(base, state);
  const std::int64_t from_x = base.parameters[0];
  const std::int64_t from_y = base.parameters[1];
  const std::int64_t to_x = state.parameters[0];
  const std::int64_t to_y = state.parameters[1];

  const std::int64_t square = from_x * from_x + from_y * from_y;
  if (square == 0) {
    return turned;
  }
  return multiplied(turned, from_x * to_x + from_y * to_y, from_x * to_y - from_y * to_x, square);
}

std::int64_t travel(std::int64_t from, std::int64_t to, std::int64_t ticks, int tick_rate) {
  // A state's velocity is that of the tick before it, so `from` is not among these ticks' own.
  const std::int64_t twice_the_sum = from * (ticks - 1) + to * (ticks + 1);
  return divided(twice_the_sum * (kPositionUnitsPerMetre / kVelocityUnitsPerMetre), 2 * tick_rate);
}

Phase entry_phase(const State& state) {
  for (const TransitionRecord& record : std::span(state.records).first(state.record_count)) {
    if (record.to == state.state && record.clock == static_cast<std::uint16_t>(state.entered)) {
      return record.to_phase;
    }
  }
  return 0;
}

std::int64_t phase_at_mean_rate(const State& base, std::int64_t ticks) {
  const std::int64_t played = base.clock - base.entered;
  const std::int64_t advance = base.phase - entry_phase(base);
  return base.phase + (played == 0 ? 0 : divided(advance * ticks, played));
}

}  // namespace surefoot
