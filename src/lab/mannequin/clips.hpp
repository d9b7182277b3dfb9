#pragma once

#include <vector>

#include "import/source.hpp"

namespace surefoot::mannequin {

// Walking, running and crouching, each in eight directions.
std::vector<SourceClip> make_gaits();

SourceClip make_idle();
SourceClip make_jump();
SourceClip make_fall();
SourceClip make_dash();
SourceClip make_attack();
SourceClip make_crouch_idle();
SourceClip make_lunge();
SourceClip make_mantle();

}  // namespace surefoot::mannequin
