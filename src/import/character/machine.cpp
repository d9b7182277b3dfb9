#include "import/character/machine.hpp"

#include <algorithm>

#include "import/character/combat.hpp"
#include "import/character/commands.hpp"
#include "import/character/drive.hpp"
#include "import/character/layers.hpp"
#include "import/character/stride.hpp"
#include "import/character/timeline.hpp"
#include "import/character/transitions.hpp"
#include "import/character/values.hpp"

namespace surefoot::character_file {
namespace {

Names joined(std::initializer_list<Names> lists) {
  Names all;
  for (const Names& list : lists) {
    all.insert(all.end(), list.begin(), list.end());
  }
  return all;
}

Parameter read_parameter(const Node& node, const Vocabulary& vocabulary) {
  const Table table(node, fmt::format("parameter \"{}\"", node.key),
                    {"follows", "range", "half_life", "max_rate"});
  Parameter parameter{node.key,
                      compile_expression(table.require("follows", "\"move\""), vocabulary)};
  parameter.half_life = table.number("half_life", {0, 60, "seconds"}, 0);
  parameter.max_rate = table.number("max_rate", {0, 1e6, "units a second"}, 0);

  if (const Node* range = table.find("range")) {
    constexpr Range kEnds{-100'000, 100'000};
    constexpr float kNarrowest = 0.001F;

    const std::span<const Node> ends = as_list(*range);
    if (ends.size() != 2) {
      refuse(*range, "\"range\" needs two numbers; write it like range = [0, 4]");
    }
    parameter.least = as_number(ends[0], kEnds);
    parameter.most = as_number(ends[1], kEnds);
    if (parameter.most - parameter.least < std::max(kNarrowest, 2 * parameter.unit())) {
      refuse(*range,
             "the range [{}, {}] is empty or too narrow; put the lower end first, or widen it",
             parameter.least, parameter.most);
    }
  }
  return parameter;
}

GraphState read_state(const Node& node, const FileDraft& draft) {
  const Table table = state_table(node);
  GraphState state{.name = node.key};
  read_playing(table, draft, state);
  state.plants_feet = table.truth("plant_feet", state.plants_feet);
  return state;
}

}  // namespace

Table state_table(const Node& node) {
  return {node, fmt::format("state \"{}\"", node.key),
          joined({{"plant_feet", "windows", "events"},
                  playing_keys(),
                  drive_keys(),
                  stride_keys(),
                  defence_keys()})};
}

Table transition_table(const Node& node) {
  return {node, "a transition",
          joined({{"from", "except", "to", "when", "priority", "buffer", "window", "spend", "set",
                   "blend", "style", "carry"},
                  entry_keys()})};
}

Graph read_machine(FileDraft& draft, Warnings& warnings) {
  const Table& top = draft.top;
  const Vocabulary& vocabulary = draft.vocabulary;
  Graph graph;
  graph.buttons.assign(vocabulary.buttons.begin(), vocabulary.buttons.end());
  for (const Node& node : top.entries("parameters")) {
    graph.parameters.push_back(read_parameter(node, vocabulary));
  }

  const std::span<const Node> states = top.entries("states");
  check_count(states, kMaxStates, "states");
  if (states.empty()) {
    refuse(top.node(), "there are no states; add a [states.NAME] table with play = \"{}\"",
           draft.motions.names.front());
  }
  for (const Node& node : states) {
    graph.states.push_back(read_state(node, draft));
  }
  if (const Node* start = top.find("start")) {
    graph.first_state =
        static_cast<std::uint8_t>(as_index(*start, "state", names_of(graph.states)));
  }

  read_layers(draft, graph);

  read_values(draft, graph);
  read_commands(draft, graph);
  name_windows(draft, graph);
  read_transitions(draft, graph, warnings);
  return graph;
}

void finish_machine(const FileDraft& draft, Character& character, Warnings& warnings) {
  read_drives(draft, character, warnings);
  finish_layers(draft, character, warnings);
  read_timelines(draft, character);
  read_combat(draft, character, warnings);
  read_strides(draft, character, warnings);  // once every expression is compiled
  character.graph.triggers.variables = draft.vocabulary.variables_read;
}

}  // namespace surefoot::character_file
