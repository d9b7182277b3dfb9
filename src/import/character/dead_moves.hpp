#pragma once

#include "import/character/machine.hpp"

namespace surefoot::character_file {

// Warns of what is valid and yet will not happen as written: a transition that an earlier one
// always beats, a window that a tick can step over, and a warp that is entered late.
void warn_of_dead_moves(const FileDraft& draft, const Character& character, Warnings& warnings);

}  // namespace surefoot::character_file
