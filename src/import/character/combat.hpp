// [combat], [hitboxes] and [attacks], and the keys of a state that say how it defends.
#pragma once

#include "import/character/machine.hpp"

namespace surefoot::character_file {

Names defence_keys();

// After the timelines.
void read_combat(const FileDraft& draft, Character& character, Warnings& warnings);

}  // namespace surefoot::character_file
