#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/result.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

// The faces of a Wavefront OBJ file. Materials are never opened.
Result<std::vector<Triangle>> parse_obj(std::string_view text, const std::string& file,
                                        Warnings& warnings);

}  // namespace surefoot
