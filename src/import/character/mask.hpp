#pragma once

#include <vector>

#include "asset/skeleton.hpp"
#include "import/character/fields.hpp"

namespace surefoot::character_file {

// Each joint's weight in a layer, from its "mask", "feather" and "except".
std::vector<float> read_mask(const Table& layer, const Skeleton& skeleton);

}  // namespace surefoot::character_file
