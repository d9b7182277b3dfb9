#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot {

// Names the unnamed by `kind` and index, as in "node_3", and numbers repeats, as in "Hand_2".
// The first to have a name keeps it.
void make_names_unique(std::vector<std::string>& names, std::string_view kind);

}  // namespace surefoot
