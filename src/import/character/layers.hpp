// What each state plays, and on which layer.
#pragma once

#include "import/character/machine.hpp"

namespace surefoot::character_file {

Names playing_keys();

// Sets the state's layer, motion, rate and what follows from them.
void read_playing(const Table& table, const FileDraft& draft, GraphState& state);

// After the states, and before the transitions.
void read_layers(const FileDraft& draft, Graph& graph);

// What needs the skeleton and the baked clips.
void finish_layers(const FileDraft& draft, Character& character, Warnings& warnings);

}  // namespace surefoot::character_file
