#include "import/character/commands.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace surefoot::character_file {
namespace {

constexpr int kDefaultLeniency = 10;

// In the order of CommandStep::directions.
Names direction_names(StickFrame frame) {
  switch (frame) {
    case StickFrame::kFacing:
      return {"back_left", "back",         "back_right", "left",         "neutral",
              "right",     "forward_left", "forward",    "forward_right"};
    case StickFrame::kSide:
      return {"down_back", "down",    "down_forward", "back",      "neutral",
              "forward",   "up_back", "up",           "up_forward"};
    default:
      return {"down_left", "down",    "down_right", "left",    "neutral",
              "right",     "up_left", "up",         "up_right"};
  }
}

std::uint8_t ticks_at(const Table& table, std::string_view key, int otherwise) {
  const Node* node = table.find(key);
  return static_cast<std::uint8_t>(
      node != nullptr ? as_whole_number(*node, {0, kMaxMemoryTicks, "ticks"}) : otherwise);
}

CommandStep read_command_step(const Node& node, const Names& buttons, StickFrame frame) {
  Names names = direction_names(frame);
  names.insert(names.end(), buttons.begin(), buttons.end());

  unsigned bits = 0;
  for (const Node& item : as_list(node)) {
    if (!index_of(item.text, names) &&
        (item.text.ends_with("forward") || item.text.ends_with("back"))) {
      refuse(item,
             "\"{}\" is no direction here; set directions = \"side\" or \"facing\" in [inputs], or "
             "use one of {}",
             item.text, fmt::join(names, ", "));
    }
    const std::size_t index = as_index(item, "button or direction", names);
    if (index < kDirections && index_of(item.text, buttons)) {
      refuse(item, "\"{}\" is both a direction and a button; rename the button", item.text);
    }
    bits |= 1U << index;
  }

  const CommandStep step{static_cast<std::uint16_t>(bits >> kDirections),
                         static_cast<std::uint16_t>(bits % (1U << kDirections))};
  if ((step.buttons == 0) == (step.directions == 0)) {
    refuse(node, "a step of \"sequence\" is empty or mixes the two; list buttons, or directions");
  }
  return step;
}

Command read_command(const Node& node, const Names& buttons, StickFrame frame) {
  const Table table(node, fmt::format("command \"{}\"", node.key),
                    {"sequence", "leniency", "charge"});
  Command command{.name = node.key,
                  .leniency = ticks_at(table, "leniency", kDefaultLeniency),
                  .charge = ticks_at(table, "charge", 0)};

  const Node& sequence = table.require("sequence", R"(["up", "neutral", "up"])");
  check_count(as_list(sequence), kMaxCommandSteps, "steps in the sequence");
  for (const Node& step : as_list(sequence)) {
    command.steps.push_back(read_command_step(step, buttons, frame));
  }

  if (command.steps.empty()) {
    refuse(sequence, "\"sequence\" is empty; list its directions and buttons in order");
  }
  if (command.charge > 0 && (command.steps.size() < 2 || command.steps[0].directions == 0)) {
    refuse(sequence, "a charge holds a direction before some other step; begin with a direction");
  }
  return command;
}

void remember_for(const Node& node, int ticks, Triggers& triggers) {
  if (ticks > kMaxMemoryTicks) {
    refuse(node,
           "its buffer and its command's charge and leniency span {} ticks, and the limit is {}; "
           "shorten one",
           ticks, kMaxMemoryTicks);
  }
  triggers.memory = std::max(triggers.memory, static_cast<std::uint8_t>(ticks));
}

}  // namespace

void read_commands(const FileDraft& draft, Graph& graph) {
  Triggers& triggers = graph.triggers;
  if (const Node* directions = inputs_table(draft.top).find("directions")) {
    triggers.frame = as_choice<StickFrame>(*directions, {{"stick", StickFrame::kStick},
                                                         {"facing", StickFrame::kFacing},
                                                         {"side", StickFrame::kSide}});
  }
  for (const Node& node : draft.top.entries("commands")) {
    triggers.commands.push_back(read_command(node, draft.vocabulary.buttons, triggers.frame));
  }
}

void read_buffer(const Table& table, const FileDraft& draft, Triggers& triggers,
                 Transition& transition) {
  Gate& gate = transition.gate;
  gate.buffer = ticks_at(table, "buffer", ticks_at(inputs_table(draft.top), "buffer", 0));

  for (const Instruction& instruction : transition.condition) {
    if (instruction.operation == Operation::kPressed) {
      gate.buttons |= static_cast<std::uint16_t>(1U << instruction.index);
    } else if (instruction.operation == Operation::kCommand) {
      gate.commands |= static_cast<std::uint16_t>(1U << instruction.index);

      const Command& command = triggers.commands[instruction.index];
      const int gaps = static_cast<int>(command.steps.size()) - 1;
      remember_for(table.node(), gate.buffer + gaps * command.leniency + command.charge, triggers);
      for (const CommandStep& step : command.steps) {
        triggers.remembered_buttons |= step.buttons;
        triggers.remembers_stick = triggers.remembers_stick || step.directions != 0;
      }
    }
  }

  if (gate.buffer > 0 && gate.buttons != 0) {
    triggers.remembered_buttons |= gate.buttons;
    remember_for(table.node(), gate.buffer, triggers);
  } else if (const Node* buffer = table.find("buffer");
             buffer != nullptr && gate.buffer > 0 && gate.commands == 0) {
    refuse(*buffer, "\"when\" reads no press to buffer; use pressed(button) or a command in it");
  }
}

}  // namespace surefoot::character_file
