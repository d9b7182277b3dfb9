#pragma once

#include <span>

#include "import/bake/draft.hpp"

namespace surefoot::baking {

// Sets each leg's heel, ball and sole normal from the keys at which its foot stands flat in the
// clips that are not airborne. Returns the height of the files' floor, which is nearly always 0.
float measure_soles(Figure& figure, std::span<const ClipRecipe> recipes,
                    std::span<const Draft> drafts);

}  // namespace surefoot::baking
