// Clips and blends as motions: first one for each clip, then one for each blend.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "asset/graph.hpp"
#include "import/bake/bake.hpp"
#include "import/character/fields.hpp"

namespace surefoot::character_file {

struct PointDraft {
  const Node* node = nullptr;
  MotionIndex motion = 0;
  std::optional<std::array<float, 2>> at;
};

// All that the file says of a motion. Where its points stand is known only once clips are baked.
struct MotionDraft {
  const Node* node = nullptr;            // its key is the motion's name
  std::vector<std::uint8_t> parameters;  // none for a clip
  std::vector<PointDraft> points;

  // These take in the motions that it plays.
  bool loops = false;
  std::uint8_t parameter_mask = 0;
};

struct MotionDrafts {
  std::vector<MotionDraft> motions;
  Names names;
  std::vector<MotionIndex> inner_first;  // each after all that it plays
};

MotionDrafts read_motions(const Table& top, std::span<const ClipRecipe> clips,
                          const Names& parameters);

// Fills in the graph's motions and its states' steps.
void place_motions(const MotionDrafts& drafts, std::span<const Clip> clips, Graph& graph);

}  // namespace surefoot::character_file
