#pragma once

#include "import/bake/draft.hpp"

namespace surefoot::baking {

// Makes a loop end in the pose and at the velocity with which it starts. Returns how far apart the
// ends of its farthest joint were, in metres.
float close_seam(const Figure& figure, Draft& draft);

}  // namespace surefoot::baking
