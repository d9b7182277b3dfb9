// The keys of a state that say what moves the character.
#pragma once

#include "import/character/machine.hpp"

namespace surefoot::character_file {

Names drive_keys();

void read_drives(const FileDraft& draft, Character& character, Warnings& warnings);

}  // namespace surefoot::character_file
