#include "import/character/stride.hpp"

#include <algorithm>

namespace surefoot::character_file {

Names stride_keys() {
  return {};
}

Names entry_keys() {
  return {"start"};
}

void read_strides(const FileDraft& draft, Character& character, Warnings& /*warnings*/) {
  // A pass ends one step of phase short of 1.
  constexpr float kLastPhase = 1 - 1.0F / kWholePhase;
  for (std::size_t index = 0; index < draft.transitions.size(); ++index) {
    if (const Node* start = transition_table(*draft.transitions[index]).find("start")) {
      character.graph.transitions[index].entry.start =
          std::min(as_number(*start, {0, 1}), kLastPhase);
    }
  }
}

}  // namespace surefoot::character_file
