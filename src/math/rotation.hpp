// Unit quaternions and rigid transforms. In `a * b`, b applies first.
#pragma once

#include <span>

#include "math/vector.hpp"

namespace surefoot {

inline Quat operator*(Quat a, Quat b) {
  return {
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

inline Vec3 operator*(Quat q, Vec3 v) {
  const Vec3 axis{q.x, q.y, q.z};
  const Vec3 twice = cross(axis, v) * 2;
  return v + twice * q.w + cross(axis, twice);
}

// The same rotation, on the other side of the sphere.
inline Quat operator-(Quat q) {
  return {-q.x, -q.y, -q.z, -q.w};
}

inline Quat inverse(Quat q) {
  return {-q.x, -q.y, -q.z, q.w};
}

inline float dot(Quat a, Quat b) {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// No rotation stands in for a zero quaternion.
Quat normalised(Quat q);

// `axis` is a unit vector.
Quat rotation_about(Vec3 axis, float radians);

// The shortest rotation that takes the direction of `from` to that of `to`.
Quat rotation_between(Vec3 from, Vec3 to);

// A rotation as its axis times its angle, the short way round, and back.
Vec3 rotation_vector(Quat q);
Quat rotation_from_vector(Vec3 vector);

// At a constant rate, the short way round.
Quat slerp(Quat from, Quat to, float fraction);

inline Vec3 operator*(const Transform& transform, Vec3 point) {
  return transform.translation + transform.rotation * point;
}

inline Transform operator*(const Transform& parent, const Transform& child) {
  return {parent.rotation * child.rotation, parent * child.translation};
}

inline Transform inverse(const Transform& transform) {
  const Quat back = inverse(transform.rotation);
  return {back, back * -transform.translation};
}

// Turns transforms relative to each joint's parent into ones relative to the model, in place.
// Parents come before their children.
void to_model_space(std::span<const JointIndex> parents, std::span<Transform> joints);

// And back.
void to_local_space(std::span<const JointIndex> parents, std::span<Transform> joints);

}  // namespace surefoot
