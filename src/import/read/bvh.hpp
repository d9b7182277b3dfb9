#pragma once

#include <string>
#include <string_view>

#include "import/result.hpp"
#include "import/source.hpp"

namespace surefoot {

// Its one clip is named after the file. A file with no frames has none.
Result<Source> parse_bvh(std::string_view text, const std::string& file, Warnings& warnings);

}  // namespace surefoot
