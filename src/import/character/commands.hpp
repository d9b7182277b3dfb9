// Command inputs and input buffers.
#pragma once

#include "import/character/machine.hpp"

namespace surefoot::character_file {

void read_commands(const FileDraft& draft, Graph& graph);

// Needs the transition's condition. It makes `triggers` remember what the transition looks back on.
void read_buffer(const Table& table, const FileDraft& draft, Triggers& triggers,
                 Transition& transition);

}  // namespace surefoot::character_file
