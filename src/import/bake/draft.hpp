// A clip on its way through the stages of baking.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "import/bake/figure.hpp"

namespace surefoot::baking {

// A key's number. In a loop it may lie outside the clip, in an earlier or a later pass.
using Key = std::ptrdiff_t;

struct Draft {
  float seconds = 0;
  bool loops = false;
  std::vector<JointTransforms> poses;  // evenly spaced, and relative to each joint's parent
  std::vector<RootMotion> root;        // one for each pose

  // Until root motion is taken out: the path of the rig's root joint, if it has one, in the file's
  // world. Its yaw counts from the start of the take.
  std::vector<RootMotion> root_joint;

  Key spans() const { return static_cast<Key>(poses.size()) - 1; }
  float key_seconds() const { return seconds / static_cast<float>(spans()); }

  // The keys that differ: a loop's last is its first again.
  Key distinct_keys() const { return loops ? spans() : spans() + 1; }

  // The stored key that `key` plays.
  Key stored(Key key) const {
    return loops ? (key % spans() + spans()) % spans() : std::clamp(key, Key{0}, spans());
  }
};

// The keys from `first` to `last` inclusive. In a loop, `last` may be in the next pass.
struct Run {
  Key first = 0;
  Key last = 0;

  Key size() const { return last - first + 1; }
};

// The runs of true among a draft's distinct keys, in order. One may span a loop's seam.
std::vector<Run> runs_of(const std::vector<bool>& flags, bool loops);

bool is_whole_loop(const Draft& draft, const Run& run);
float seconds_of(const Draft& draft, Key keys);

// Whether the root ends anywhere but where it began.
bool root_moves(const Draft& draft);

Transform as_transform(const RootMotion& root);

// From model space at `key` to the ground, which is model space at key 0.
Transform root_at(const Draft& draft, Key key);

// One joint in model space. kNoJoint is the model itself.
Transform model_of(const Figure& figure, const JointTransforms& pose, JointIndex joint);

// One joint in model space, at every key.
std::vector<Transform> path_of(const Figure& figure, const Draft& draft, JointIndex joint);

// The velocity over the ground, at each distinct key, of `point` in the space of `path`'s joint.
std::vector<Vec3> ground_velocities(const Draft& draft, const std::vector<Transform>& path,
                                    Vec3 point);

// Moves the whole body by `move`, which is in model space.
void move_body(const Figure& figure, JointTransforms& pose, const Transform& move);

// `values` is not empty. A vector's median is taken axis by axis.
float median(std::vector<float> values);
Vec3 median(const std::vector<Vec3>& values);

}  // namespace surefoot::baking
