// The parts of a character file that describe its state machine. Each takes the top table.
#pragma once

#include "asset/graph.hpp"
#include "import/character/compile_expression.hpp"
#include "import/character/fields.hpp"
#include "import/character/motions.hpp"

namespace surefoot::character_file {

// The names of the buttons and the parameters, none of which clash.
Vocabulary read_vocabulary(const Table& top);

// All of the graph but what `place_motions` adds.
Graph read_machine(const Table& top, const Vocabulary& vocabulary, const MotionDrafts& motions,
                   Warnings& warnings);

}  // namespace surefoot::character_file
