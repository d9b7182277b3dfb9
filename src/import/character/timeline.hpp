// The windows and events along each state's motion.
#pragma once

#include "import/character/machine.hpp"

namespace surefoot::character_file {

// Gives each state its windows, as yet with no times, so that transitions can name them.
void name_windows(const FileDraft& draft, Graph& graph);

// From 0 to 1, for a time in the motion of a baked state: seconds, "40%" or "frame 12".
double share_of(const Node& time, const FileDraft& draft, const Character& character,
                const GraphState& state);

// Places the windows and the events in the baked clips.
void read_timelines(const FileDraft& draft, Character& character);

}  // namespace surefoot::character_file
