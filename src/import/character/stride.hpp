// The keys that fit starts, stops, pivots and turns to the feet and the stick.
#pragma once

#include "import/character/machine.hpp"

namespace surefoot::character_file {

Names stride_keys();  // of a state
Names entry_keys();   // of a transition

void read_strides(const FileDraft& draft, Character& character, Warnings& warnings);

}  // namespace surefoot::character_file
