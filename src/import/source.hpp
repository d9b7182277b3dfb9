// An animation file as it defines itself: its own joints, units, axes and curves.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "math/rotation.hpp"

namespace surefoot {

// Scale first, then rotation, then translation; relative to the parent.
struct SourceTransform {
  Vec3 translation;
  Quat rotation;
  Vec3 scale{1, 1, 1};
};

struct SourceJoint {
  std::string name;  // not empty, and unique in the file
  JointIndex parent = kNoJoint;
  SourceTransform rest;
  // False for a node that is no part of a skeleton or above one, such as a mesh or a camera.
  bool is_bone = true;
  // Where a BVH End Site lies, in this joint's space.
  std::optional<Vec3> tip;
};

struct Track {
  enum class Target : std::uint8_t { kTranslation, kRotation, kScale };
  enum class Interpolation : std::uint8_t { kStep, kLinear, kCubicSpline };

  JointIndex joint = 0;
  Target target = Target::kTranslation;
  Interpolation interpolation = Interpolation::kLinear;
  std::vector<float> times;  // seconds from the clip's start; not empty, and never falling
  // 3 floats a value, or x, y, z, w for a rotation. A cubic key is in-tangent, value, out-tangent.
  std::vector<float> values;
};

struct SourceClip {
  std::string name;
  float seconds = 0;
  float key_rate = 30;  // keys a second of its densest track
  std::vector<Track> tracks;
};

struct Source {
  std::string file;                 // for messages
  std::vector<SourceJoint> joints;  // each before its children
  std::vector<SourceClip> clips;
  // glTF is in metres; BVH does not say.
  std::optional<float> metres_per_unit;
};

// A transform that may scale and shear: a point is `x * p.x + y * p.y + z * p.z + origin`.
struct Affine {
  Vec3 x = kLeft;
  Vec3 y = kUp;
  Vec3 z = kForward;
  Vec3 origin;
};

Vec3 operator*(const Affine& transform, Vec3 point);
Affine operator*(const Affine& parent, const Affine& child);
Affine to_affine(const SourceTransform& transform);

// Every joint at `seconds`, relative to its parent. Tracks hold their first and last keys.
std::vector<SourceTransform> sample_local(const Source& source, const SourceClip& clip,
                                          float seconds);

// Every joint at `seconds`, in the file's world.
std::vector<Affine> sample_world(const Source& source, const SourceClip& clip, float seconds);

}  // namespace surefoot
