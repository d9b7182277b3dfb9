#pragma once

#include "math/scalar.hpp"
#include "surefoot/types.hpp"

namespace surefoot {

inline constexpr Vec3 kLeft{1, 0, 0};
inline constexpr Vec3 kUp{0, 1, 0};
inline constexpr Vec3 kForward{0, 0, 1};

inline Vec3 operator+(Vec3 a, Vec3 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Vec3 operator-(Vec3 a, Vec3 b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline Vec3 operator-(Vec3 v) {
  return {-v.x, -v.y, -v.z};
}

inline Vec3 operator*(Vec3 v, float scale) {
  return {v.x * scale, v.y * scale, v.z * scale};
}

inline Vec3 operator/(Vec3 v, float divisor) {
  return {v.x / divisor, v.y / divisor, v.z / divisor};
}

inline Vec3& operator+=(Vec3& a, Vec3 b) {
  return a = a + b;
}

inline Vec3& operator-=(Vec3& a, Vec3 b) {
  return a = a - b;
}

inline float dot(Vec3 a, Vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline float length(Vec3 v) {
  return std::sqrt(dot(v, v));
}

inline float distance(Vec3 a, Vec3 b) {
  return length(b - a);
}

// `fallback` stands in for a vector too short to have a direction.
inline Vec3 normalised(Vec3 v, Vec3 fallback = {}) {
  const float size = length(v);
  return size > 1e-9F ? v / size : fallback;
}

inline Vec3 mix(Vec3 from, Vec3 to, float fraction) {
  return from + (to - from) * fraction;
}

inline Vec3 horizontal(Vec3 v) {
  return {v.x, 0, v.z};
}

// `v` without its part along the unit vector `normal`.
inline Vec3 along_plane(Vec3 v, Vec3 normal) {
  return v - normal * dot(v, normal);
}

inline Vec3 clamp_length(Vec3 v, float limit) {
  const float size = length(v);
  return size > limit ? v * (limit / size) : v;
}

// Turns about +Y, from +Z towards +X.
inline Vec3 turned(Vec3 v, float yaw) {
  const auto [s, c] = sine_cosine(yaw);
  return {c * v.x + s * v.z, v.y, c * v.z - s * v.x};
}

// The yaw that faces along `direction`.
inline float heading(Vec3 direction) {
  return arc_tangent(direction.x, direction.z);
}

// The angle from `from` to `to` as seen along the unit vector `axis`.
inline float angle_about(Vec3 axis, Vec3 from, Vec3 to) {
  return arc_tangent(dot(cross(from, to), axis), dot(along_plane(from, axis), to));
}

}  // namespace surefoot
