// Knees and elbows, measured from how the clips bend them: a rest pose may be anything.
#pragma once

#include <span>

#include "import/bake/draft.hpp"

namespace surefoot::baking {

// The axis for Leg::hinge.
Vec3 measure_knee_axis(const Figure& figure, const Leg& leg, std::span<const Draft> drafts);

// The range of each knee, and of each elbow that ever bends, over every key of `clips`.
std::vector<HingeLimit> measure_hinge_limits(const Figure& figure, std::span<const Draft> drafts,
                                             std::span<const Clip> clips);

}  // namespace surefoot::baking
