#pragma once

#include <vector>

#include "import/source.hpp"

namespace surefoot::mannequin {

// Walking and running, each in eight directions.
std::vector<SourceClip> make_gaits();

SourceClip make_idle();
SourceClip make_jump();
SourceClip make_fall();
SourceClip make_dash();
SourceClip make_attack();

}  // namespace surefoot::mannequin
