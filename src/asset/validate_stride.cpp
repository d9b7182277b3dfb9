#include "asset/validate.hpp"

namespace surefoot::validation {

std::string stride_problem(const Character& character) {
  const std::vector<Transition>& transitions = character.graph.transitions;
  for (std::size_t index = 0; index < transitions.size(); ++index) {
    const std::optional<float>& start = transitions[index].entry.start;
    if (start && (*start < 0 || *start >= 1)) {
      return about("transition", index, "has a start out of range");
    }
  }
  return "";
}

}  // namespace surefoot::validation
