#pragma once

#include <cstdint>

#include "pose/instant.hpp"

namespace surefoot {

// Bit N is set if contact point N bears on the ground in clips that have most of the weight.
// The source of a transition counts for as much as it still shows in the pose.
std::uint8_t marked_contacts(const Character& character, const Instant& instant, int tick_rate);

// The weight of the clips that decide where the feet are in their steps. An idle that thins a walk
// shortens its steps and does not stop them, so it counts only when it all but plays alone.
class SteppingWeights {
 public:
  explicit SteppingWeights(const Blend& blend);

  float of(const ClipWeight& entry) const;

 private:
  float stepping_ = 0;
};

// `seconds` within one pass of the clip.
float within_clip(const Clip& clip, double seconds);

}  // namespace surefoot
