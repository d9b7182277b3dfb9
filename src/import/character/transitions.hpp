// The [[transitions]] of a character file.
#pragma once

#include "import/character/machine.hpp"

namespace surefoot::character_file {

// Adds them in order of priority, and warns of states that they leave stranded.
void read_transitions(FileDraft& draft, Graph& graph, Warnings& warnings);

}  // namespace surefoot::character_file
