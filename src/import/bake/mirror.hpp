#pragma once

#include "import/bake/draft.hpp"

namespace surefoot::baking {

// Swaps left and right in a draft whose root motion has been taken out. Contacts and plants are
// found afterwards, and so follow.
Result<void> mirror_draft(const Figure& figure, const ClipRecipe& recipe, Draft& draft);

}  // namespace surefoot::baking
