#include "import/source.hpp"

#include <algorithm>

namespace surefoot {
namespace {

using Value = std::array<float, 4>;

// The parts of a cubic key, in the order in which they are stored.
enum class Part : std::uint8_t { kInTangent, kValue, kOutTangent };

Value value_at(const Track& track, std::size_t key, Part part = Part::kValue) {
  const std::size_t width = track.target == Track::Target::kRotation ? 4 : 3;
  const bool cubic = track.interpolation == Track::Interpolation::kCubicSpline;
  const std::size_t element = cubic ? 3 * key + static_cast<std::size_t>(part) : key;

  Value value{};
  std::copy_n(&track.values[element * width], width, value.begin());
  return value;
}

Quat as_rotation(const Value& value) {
  return normalised(Quat{value[0], value[1], value[2], value[3]});
}

Value linear(const Track& track, std::size_t key, float fraction) {
  const Value from = value_at(track, key);
  const Value to = value_at(track, key + 1);
  if (track.target == Track::Target::kRotation) {
    const Quat between = slerp(as_rotation(from), as_rotation(to), fraction);
    return {between.x, between.y, between.z, between.w};
  }
  return {mix(from[0], to[0], fraction), mix(from[1], to[1], fraction),
          mix(from[2], to[2], fraction), 0};
}

// A Hermite curve. Tangents are per second, so they are scaled by the time between the keys.
Value cubic(const Track& track, std::size_t key, float u) {
  const float span = track.times[key + 1] - track.times[key];
  const Value from = value_at(track, key);
  const Value leaving = value_at(track, key, Part::kOutTangent);
  const Value arriving = value_at(track, key + 1, Part::kInTangent);
  const Value to = value_at(track, key + 1);

  Value value{};
  for (std::size_t lane = 0; lane < value.size(); ++lane) {
    const float bend = leaving[lane] * (1 - u) - arriving[lane] * u;
    value[lane] = mix(from[lane], to[lane], smoothstep(u)) + span * u * (1 - u) * bend;
  }
  return value;
}

Value sample(const Track& track, float seconds) {
  const auto after = std::upper_bound(track.times.begin(), track.times.end(), seconds);
  if (after == track.times.begin()) {
    return value_at(track, 0);
  }

  const auto key = static_cast<std::size_t>(after - track.times.begin()) - 1;
  if (after == track.times.end() || track.interpolation == Track::Interpolation::kStep) {
    return value_at(track, key);
  }

  const float fraction = (seconds - track.times[key]) / (*after - track.times[key]);
  return track.interpolation == Track::Interpolation::kLinear ? linear(track, key, fraction)
                                                              : cubic(track, key, fraction);
}

Vec3 direction_of(const Affine& transform, Vec3 v) {
  return transform.x * v.x + transform.y * v.y + transform.z * v.z;
}

}  // namespace

Vec3 operator*(const Affine& transform, Vec3 point) {
  return direction_of(transform, point) + transform.origin;
}

Affine operator*(const Affine& parent, const Affine& child) {
  return {direction_of(parent, child.x), direction_of(parent, child.y),
          direction_of(parent, child.z), parent * child.origin};
}

Affine to_affine(const SourceTransform& transform) {
  return {transform.rotation * kLeft * transform.scale.x,
          transform.rotation * kUp * transform.scale.y,
          transform.rotation * kForward * transform.scale.z, transform.translation};
}

std::vector<SourceTransform> sample_local(const Source& source, const SourceClip& clip,
                                          float seconds) {
  std::vector<SourceTransform> pose;
  pose.reserve(source.joints.size());
  for (const SourceJoint& joint : source.joints) {
    pose.push_back(joint.rest);
  }

  for (const Track& track : clip.tracks) {
    const Value value = sample(track, seconds);
    SourceTransform& joint = pose[track.joint];
    switch (track.target) {
      case Track::Target::kTranslation:
        joint.translation = {value[0], value[1], value[2]};
        break;
      case Track::Target::kRotation:
        joint.rotation = as_rotation(value);
        break;
      case Track::Target::kScale:
        joint.scale = {value[0], value[1], value[2]};
        break;
    }
  }
  return pose;
}

std::vector<Affine> sample_world(const Source& source, const SourceClip& clip, float seconds) {
  const std::vector<SourceTransform> local = sample_local(source, clip, seconds);

  std::vector<Affine> world(local.size());
  for (std::size_t joint = 0; joint < local.size(); ++joint) {
    const JointIndex parent = source.joints[joint].parent;
    const Affine own = to_affine(local[joint]);
    world[joint] = parent == kNoJoint ? own : world[parent] * own;
  }
  return world;
}

}  // namespace surefoot
