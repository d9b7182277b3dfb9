// The skeleton that every clip is baked onto, and which of its joints is which.
#pragma once

#include <vector>

#include "import/bake/bake.hpp"

namespace surefoot::baking {

using JointTransforms = std::vector<Transform>;

struct Figure {
  Skeleton skeleton;
  Rig rig;
  JointIndex root = kNoJoint;  // carries root motion
  std::vector<JointIndex> elbows;

  // The pelvis, or what stands in for it on a rig that has none. The joints above it hold still in
  // every baked clip, so that clips blend well however their files shared out the travel.
  JointIndex hips = 0;
  std::vector<bool> holds_still;

  // The first file's first pose, relative to each parent. It gives the bones their lengths.
  JointTransforms reference;
  float leg_length = 0;  // hip to knee to ankle

  Quat upright;     // from the files' axes
  float scale = 1;  // metres per unit, for files that do not say
  bool scale_is_stated = false;
};

Result<Figure> find_figure(const RigRecipe& rig, const ClipRecipe& first, Warnings& warnings);

// For each joint of the body, its index in the recipe's file.
Result<std::vector<JointIndex>> match_joints(const Figure& figure, const ClipRecipe& recipe);

// The body's joints as `clip` of `source` has them, in the file's world but in metres, +Y up, and
// with every scale folded into the positions.
JointTransforms sample_figure(const Figure& figure, const Source& source, const SourceClip& clip,
                              const std::vector<JointIndex>& matched, float seconds);

// From model space to each joint relative to its parent.
JointTransforms relative_to_parents(const Skeleton& skeleton, const JointTransforms& model);

}  // namespace surefoot::baking
