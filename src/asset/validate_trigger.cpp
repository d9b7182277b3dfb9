#include "asset/validate.hpp"

namespace surefoot::validation {
namespace {

bool reads_what_exists(const Instruction& instruction, const Graph& graph) {
  switch (instruction.operation) {
    case Operation::kVariable:
      return instruction.index < static_cast<std::size_t>(Variable::kCount);
    case Operation::kParameter:
      return instruction.index < graph.parameters.size();
    case Operation::kHeld:
    case Operation::kPressed:
    case Operation::kReleased:
      return instruction.index < graph.buttons.size();
    default:
      return instruction.operation <= Operation::kOr;
  }
}

}  // namespace

bool is_sound(const Expression& expression, const Graph& graph) {
  std::size_t depth = 0;
  for (const Instruction& instruction : expression) {
    const Operation operation = instruction.operation;
    const std::size_t takes =
        (operation >= Operation::kNegate ? 1 : 0) + (operation >= Operation::kAdd ? 1 : 0);
    if (!reads_what_exists(instruction, graph) || depth < takes) {
      return false;
    }
    depth = depth - takes + 1;
    if (depth > kMaxExpressionDepth) {
      return false;
    }
  }
  return depth == 1;
}

std::string trigger_problem(const Character& character) {
  const Triggers& triggers = character.graph.triggers;
  const bool fits = triggers.axes.size() <= kMaxAxes && triggers.values.size() <= kMaxValues;
  return fits ? "" : "there are too many axes or values";
}

}  // namespace surefoot::validation
