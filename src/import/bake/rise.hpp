// Vertical root motion, for the clips that ask for it.
#pragma once

#include <span>

#include "import/bake/draft.hpp"

namespace surefoot::baking {

// How far the clip has risen at each key, before its root motion is taken out: as its root joint
// does, or if that keeps its height, as the lower foot does.
std::vector<float> rise_of(const Figure& figure, const Draft& draft);

void move_rise_to_root(const Figure& figure, std::span<const float> rise, Draft& draft);

}  // namespace surefoot::baking
