// The kinematic solver: the stick sets a velocity, and the animation keeps step with it.
#pragma once

#include "step/stages.hpp"

namespace surefoot {

// The mover keeps the speed along a slope. This is the velocity that it was asked for.
Vec3 as_if_level(Vec3 along_ground);

// The level velocity that the stick gives for this tick, in world space. On the ground it has only
// the axes that the state steers, and no shove.
Vec3 steer(const StepContext& context, const ExpressionInputs& inputs, const State& state);

// How many times its own pace a loop must play at for its feet to cover what the stick does.
// Empty if it does not keep step with the stick.
std::optional<float> stride_rate(const StepContext& context, const Played& played,
                                 const State& state);

// The tick's move in world space: `travel`, which is the root's in the frame of `facing`, with
// `steered` in place of the axes that it drives.
Vec3 with_steering(const StepContext& context, Vec3 steered, const State& state, Angle facing,
                   Vec3 travel);

}  // namespace surefoot
