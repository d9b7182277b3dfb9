// The windows and events along each state's motion.
#pragma once

#include "import/character/machine.hpp"

namespace surefoot::character_file {

// Gives each state its windows, as yet with no times, so that transitions can name them.
void name_windows(const FileDraft& draft, Graph& graph);

// Places the windows and the events in the baked clips.
void read_timelines(const FileDraft& draft, Character& character);

}  // namespace surefoot::character_file
