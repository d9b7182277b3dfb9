#pragma once

#include <span>
#include <vector>

#include "asset/character.hpp"

namespace surefoot {

// Lays one layer's pose over the pose beneath it. Joints outside of its mask keep their bits.
class Overlay {
 public:
  // Both must outlive it.
  Overlay(const Character& character, const Layer& layer);

  // In both poses each joint is relative to its parent. `weight` scales the mask.
  void apply(std::span<const Transform> pose, float weight, std::span<Transform> joints);

 private:
  // A joint's rotations relative to the character.
  struct Orientations {
    Quat beneath;
    Quat layer;
    Quat result;
  };

  Quat combined(JointIndex joint, Quat beneath, Quat layer, float weight) const;
  Quat combined_in_model_space(JointIndex joint, Quat beneath, Quat layer, float weight);

  const Layer* layer_;
  std::span<const JointIndex> parents_;
  std::vector<JointIndex> joints_;    // those that it must visit, parents first
  std::vector<Transform> reference_;  // with its rotations in the layer's space
  std::vector<Orientations> orientations_;
};

}  // namespace surefoot
