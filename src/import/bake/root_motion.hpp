#pragma once

#include "import/bake/draft.hpp"

namespace surefoot::baking {

// Moves the clip's travel out of its poses and into `draft.root`, and turns it to face forward.
// Fills in the report's `root` and `turned`.
Result<void> extract_root_motion(const Figure& figure, const ClipRecipe& recipe, Draft& draft,
                                 ClipReport& report);

}  // namespace surefoot::baking
