#include <algorithm>

#include "asset/validate.hpp"

namespace surefoot::validation {
namespace {

bool reads_what_exists(const Instruction& instruction, const Graph& graph) {
  switch (instruction.operation) {
    case Operation::kVariable:
      return instruction.index < static_cast<std::size_t>(Variable::kMoveAngle) ||
             (instruction.index < static_cast<std::size_t>(Variable::kCount) &&
              (graph.triggers.variables >> instruction.index & 1U) != 0);
    case Operation::kAxis:
      return instruction.index < std::min<std::size_t>(graph.triggers.axes.size(), kMaxAxes);
    case Operation::kValue:
      return instruction.index < std::min<std::size_t>(graph.triggers.values.size(), kMaxValues);
    case Operation::kIn:
      return instruction.index < graph.states.size();
    case Operation::kCommand:
      return instruction.index < std::min(graph.triggers.commands.size(), kMaxCommands);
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

bool is_sound_value(const GameValue& value, const Graph& graph) {
  return within(value.start, value.least, value.most) &&
         (value.rate.empty() || is_sound(value.rate, graph));
}

bool is_sound_command(const Command& command, const Graph& graph) {
  const auto is_one_thing = [&](const CommandStep& step) {
    return step.directions != 0 ? step.buttons == 0 && step.directions >> kDirections == 0
                                : step.buttons != 0 && step.buttons >> graph.buttons.size() == 0;
  };
  return within(command.steps.size(), 1, kMaxCommandSteps) &&
         std::all_of(command.steps.begin(), command.steps.end(), is_one_thing) &&
         (command.charge == 0 || (command.steps.size() > 1 && command.steps[0].directions != 0));
}

bool is_sound_gate(const Gate& gate, const Graph& graph) {
  const Triggers& triggers = graph.triggers;
  const auto can_spend = [&](const Cost& cost) { return cost.value < triggers.values.size(); };
  const auto can_set = [&](const Assignment& assignment) {
    return assignment.value < triggers.values.size() && is_sound(assignment.to, graph);
  };
  return gate.commands >> triggers.commands.size() == 0 && gate.assignments.size() <= kMaxValues &&
         std::all_of(gate.costs.begin(), gate.costs.end(), can_spend) &&
         std::all_of(gate.assignments.begin(), gate.assignments.end(), can_set);
}

bool is_sound_timeline(const StateTimeline& timeline, const Triggers& triggers) {
  const auto is_window = [&](const Window& window) {
    return window.name < triggers.windows.size() && window.begin <= kWholePhase &&
           window.end <= kWholePhase;
  };
  const auto is_marker = [&](const Marker& marker) {
    return marker.name < triggers.events.size() && marker.kind <= Marker::Kind::kRightFoot &&
           marker.phase <= kWholePhase;
  };
  return timeline.markers.size() <= kMaxMarkers &&
         std::all_of(timeline.windows.begin(), timeline.windows.end(), is_window) &&
         std::all_of(timeline.markers.begin(), timeline.markers.end(), is_marker);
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
  const Graph& graph = character.graph;
  const Triggers& triggers = graph.triggers;
  if (triggers.axes.size() > kMaxAxes || triggers.values.size() > kMaxValues ||
      triggers.commands.size() > kMaxCommands) {
    return "there are too many axes, values or commands";
  }
  if (triggers.memory > kMaxMemoryTicks || triggers.frame > StickFrame::kSide) {
    return "presses are kept for too long, or in no known frame";
  }

  for (std::size_t index = 0; index < triggers.values.size(); ++index) {
    if (!is_sound_value(triggers.values[index], graph)) {
      return about("value", index, "starts outside of its range, or has a malformed rate");
    }
  }
  for (std::size_t index = 0; index < triggers.commands.size(); ++index) {
    if (!is_sound_command(triggers.commands[index], graph)) {
      return about("command", index, "has a malformed sequence");
    }
  }
  for (std::size_t index = 0; index < graph.transitions.size(); ++index) {
    if (!is_sound_gate(graph.transitions[index].gate, graph)) {
      return about("transition", index, "uses a command or a value that does not exist");
    }
  }
  for (std::size_t index = 0; index < graph.states.size(); ++index) {
    if (!is_sound_timeline(graph.states[index].timeline, triggers)) {
      return about("state", index, "has a window or an event with no name, or outside its motion");
    }
  }
  return "";
}

}  // namespace surefoot::validation
