// How starts, stops, pivots and turns fit the feet and the stick.
#pragma once

#include <optional>
#include <tuple>

namespace surefoot {

// Of a transition: where it enters its destination's motion.
struct MotionEntry {
  // In [0, 1). If empty: in step with the feet where both sides step, or else at the start.
  std::optional<float> start;

  static auto members(auto& self) { return std::tie(self.start); }
};

// Of a state.
struct Stepping {
  static auto members(auto& /*self*/) { return std::tie(); }
};

}  // namespace surefoot
