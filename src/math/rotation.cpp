#include "math/rotation.hpp"

namespace surefoot {

Quat normalised(Quat q) {
  const float size = std::sqrt(dot(q, q));
  if (size < 1e-9F) {
    return {};
  }
  return {q.x / size, q.y / size, q.z / size, q.w / size};
}

Quat rotation_about(Vec3 axis, float radians) {
  const auto [s, c] = sine_cosine(radians / 2);
  return {axis.x * s, axis.y * s, axis.z * s, c};
}

Quat rotation_between(Vec3 from, Vec3 to) {
  const Vec3 a = normalised(from);
  const Vec3 b = normalised(to);
  const float w = 1 + dot(a, b);

  // Opposite directions: half a turn about any perpendicular.
  if (w < 1e-6F) {
    const Vec3 axis = normalised(cross(a, std::abs(a.y) < 0.9F ? kUp : kLeft));
    return {axis.x, axis.y, axis.z, 0};
  }

  const Vec3 axis = cross(a, b);
  return normalised(Quat{axis.x, axis.y, axis.z, w});
}

Vec3 rotation_vector(Quat q) {
  const Quat near = q.w < 0 ? -q : q;
  const Vec3 axis{near.x, near.y, near.z};
  return normalised(axis) * (2 * arc_tangent(length(axis), near.w));
}

Quat rotation_from_vector(Vec3 vector) {
  return rotation_about(normalised(vector), length(vector));
}

Quat slerp(Quat from, Quat to, float fraction) {
  return from * rotation_from_vector(rotation_vector(inverse(from) * to) * fraction);
}

void to_local_space(std::span<const JointIndex> parents, std::span<Transform> joints) {
  for (std::size_t joint = parents.size(); joint-- > 0;) {
    if (parents[joint] != kNoJoint) {
      joints[joint] = inverse(joints[parents[joint]]) * joints[joint];
    }
  }
}

void to_model_space(std::span<const JointIndex> parents, std::span<Transform> joints) {
  for (std::size_t joint = 0; joint < parents.size(); ++joint) {
    if (parents[joint] != kNoJoint) {
      joints[joint] = joints[parents[joint]] * joints[joint];
    }
  }
}

}  // namespace surefoot
