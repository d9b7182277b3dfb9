// A game's own axes and values.
#pragma once

#include "import/character/machine.hpp"

namespace surefoot::character_file {

void read_values(const FileDraft& draft, Graph& graph);

// What a transition spends and sets.
void read_spending(const Table& table, const FileDraft& draft, const Triggers& triggers,
                   Gate& gate);

}  // namespace surefoot::character_file
