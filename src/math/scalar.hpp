// Arithmetic that gives the same bits everywhere: + - * / and sqrt only, and never libm.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace surefoot {

inline constexpr float kPi = 3.14159265358979323846F;
inline constexpr float kTurn = 2 * kPi;
inline constexpr float kDegree = kPi / 180;

// `value` must fit the result.
inline std::int64_t floor_to_int(double value) {
  const auto whole = static_cast<std::int64_t>(value);
  return static_cast<double>(whole) > value ? whole - 1 : whole;
}

inline std::int64_t round_to_int(double value) {
  return floor_to_int(value + 0.5);
}

inline float mix(float from, float to, float fraction) {
  return from + (to - from) * fraction;
}

inline float saturate(float value) {
  return std::clamp(value, 0.0F, 1.0F);
}

// Rises from 0 to 1 as `fraction` does, level at both ends.
inline float smoothstep(float fraction) {
  const float u = saturate(fraction);
  return u * u * (3 - 2 * u);
}

struct SineCosine {
  float sine = 0;
  float cosine = 1;
};

// Each is within one unit in the last place of a float.
SineCosine sine_cosine(float radians);
float arc_tangent(float y, float x);
float arc_cosine(float cosine);  // clamps its argument to [-1, 1]

inline float sine(float radians) {
  return sine_cosine(radians).sine;
}

inline float cosine(float radians) {
  return sine_cosine(radians).cosine;
}

// The same angle in [-pi, pi].
float wrap_angle(float radians);

// 2 to the power of `-half_lives`, which must not be negative.
float halved(float half_lives);

}  // namespace surefoot
