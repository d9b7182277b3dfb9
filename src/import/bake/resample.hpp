#pragma once

#include "import/bake/draft.hpp"

namespace surefoot::baking {

// The part of a take that the recipe keeps, as even keys on the body's skeleton, still where its
// file has it. Fills in the report's `from` and `to`.
Result<Draft> resample(const Figure& figure, const ClipRecipe& recipe, ClipReport& report,
                       Warnings& warnings);

}  // namespace surefoot::baking
