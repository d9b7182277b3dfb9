// Motion warping: root motion bent to end on State::goal.
#pragma once

#include "step/stages.hpp"

namespace surefoot {

bool is_warped(const StepContext& context, const State& state);

// The tick's move in world space and its turn from `facing`, for a state that is warped. `root` is
// the clip's own.
RootMotion warped(const StepContext& context, const Played& played, const State& state,
                  Angle facing, const RootMotion& root);

}  // namespace surefoot
