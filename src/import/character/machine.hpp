// The parts of a character file that describe its state machine. Each takes the top table.
#pragma once

#include "asset/character.hpp"
#include "import/character/compile_expression.hpp"
#include "import/character/fields.hpp"
#include "import/character/motions.hpp"

namespace surefoot::character_file {

// Empty if the file has no [inputs].
Table inputs_table(const Table& top);

// The names that expressions may use, none of which clash.
Vocabulary read_vocabulary(const Table& top);

// What has been read of a file so far.
struct FileDraft {
  const Table& top;
  const Vocabulary& vocabulary;
  const MotionDrafts& motions;
  std::vector<const Node*> transitions;  // of each in the graph; states are in the file's order
};

// These refuse a key that no part of a state or a transition reads.
Table state_table(const Node& node);
Table transition_table(const Node& node);

// The states, the transitions and all else that can be checked before the clips are baked.
Graph read_machine(FileDraft& draft, Warnings& warnings);

// What needs the baked clips.
void finish_machine(const FileDraft& draft, Character& character, Warnings& warnings);

}  // namespace surefoot::character_file
