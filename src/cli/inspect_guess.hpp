// Stands in for the settings of a character file, when there is only an animation file to go by.
#pragma once

#include <vector>

#include "import/source.hpp"

namespace surefoot {

// Whether each clip is a loop.
std::vector<bool> guess_loops(const Source& source);

// +Y, or +Z for a file that does not declare its axes and stands on the plane z = 0.
Vec3 guess_up(const Source& source);

}  // namespace surefoot
