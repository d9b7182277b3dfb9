#include "import/character/machine.hpp"

#include <algorithm>
#include <bit>

#include "import/character/drive.hpp"
#include "import/character/layers.hpp"
#include "import/character/stride.hpp"
#include "import/character/tokens.hpp"

namespace surefoot::character_file {
namespace {

constexpr float kDefaultBlendSeconds = 0.2F;

Names joined(std::initializer_list<Names> lists) {
  Names all;
  for (const Names& list : lists) {
    all.insert(all.end(), list.begin(), list.end());
  }
  return all;
}

void check_new_word(const Node& node, std::string_view name, const Vocabulary& vocabulary) {
  if (!is_word(name)) {
    refuse(node,
           "an expression could not name \"{}\"; use only a-z, A-Z, digits and _, with no digit "
           "first",
           name);
  }
  if (is_reserved(name)) {
    refuse(node, "\"{}\" already has a meaning in expressions; choose another name", name);
  }
  if (index_of(name, vocabulary.buttons)) {
    refuse(node, "\"{}\" is already the name of a button; choose another name", name);
  }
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

void check_frozen(const Node& node, std::string_view reader, unsigned parameter_mask) {
  if (const int count = std::popcount(parameter_mask); count > kMaxFrozenParameters) {
    refuse(node,
           "{} blend by {} parameters, and a transition can hold {}; let the blends share "
           "parameters, or pass through a simpler state",
           reader, count, kMaxFrozenParameters);
  }
}

GraphState read_state(const Node& node, const FileDraft& draft) {
  const Table table = state_table(node);
  GraphState state{.name = node.key};
  read_playing(table, draft, state);
  state.plants_feet = table.truth("plant_feet", state.plants_feet);
  return state;
}

void read_blending(const Table& table, const GraphState& destination, Transition& transition) {
  transition.seconds =
      table.number("blend", {0, kMaxBlendSeconds, "seconds"}, kDefaultBlendSeconds);
  transition.carries = table.truth("carry", destination.loops);

  if (const Node* style = table.find("style")) {
    transition.style = as_choice<Transition::Style>(
        *style,
        {{"inertial", Transition::Style::kInertial}, {"crossfade", Transition::Style::kCrossFade}});
  }
}

void add_transition(const Node& node, FileDraft& draft, Graph& graph) {
  const Table table = transition_table(node);
  const Names states = names_of(graph.states);

  const Node& from = table.require("from", "\"idle\"");
  if (as_list(from).empty()) {
    refuse(from, "\"from\" is empty; list the states that the transition leaves");
  }

  Transition transition;
  transition.to =
      static_cast<std::uint8_t>(as_index(table.require("to", "\"idle\""), "state", states));
  transition.condition =
      compile_expression(table.require("when", "\"finished\""), draft.vocabulary);
  const GraphState& destination = graph.states[transition.to];
  read_blending(table, destination, transition);

  const auto index = static_cast<std::uint16_t>(graph.transitions.size());
  graph.transitions.push_back(std::move(transition));
  draft.transitions.push_back(&node);
  for (const Node& item : as_list(from)) {
    GraphState& source = graph.states[as_index(item, "state", states)];
    if (!source.transitions.empty() && source.transitions.back() == index) {
      refuse(item, "\"from\" lists \"{}\" twice; remove one", source.name);
    }
    check_frozen(item, fmt::format("states \"{}\" and \"{}\"", source.name, destination.name),
                 source.parameter_mask | destination.parameter_mask);
    source.transitions.push_back(index);
  }
}

void mark_reachable(const Graph& graph, std::size_t state, std::vector<bool>& reached) {
  reached[state] = true;
  for (const std::uint16_t transition : graph.states[state].transitions) {
    if (const std::size_t next = graph.transitions[transition].to; !reached[next]) {
      mark_reachable(graph, next, reached);
    }
  }
}

void warn_of_unreachable(const Graph& graph, std::span<const Node> states, Warnings& warnings) {
  std::vector<bool> reached(states.size());
  mark_reachable(graph, graph.first_state, reached);

  for (std::size_t state = 0; state < states.size(); ++state) {
    if (!reached[state]) {
      warnings.push_back(fmt::format(
          "{}: state \"{}\" cannot be reached from \"{}\"; add a transition to it, or remove it",
          states[state].place(), states[state].key, states[graph.first_state].key));
    }
  }
}

}  // namespace

Vocabulary read_vocabulary(const Table& top) {
  Vocabulary vocabulary;
  if (const Node* node = top.find("inputs")) {
    const std::span<const Node> buttons = Table(*node, "[inputs]", {"buttons"}).list("buttons");
    check_count(buttons, kMaxButtons, "buttons");
    for (const Node& button : buttons) {
      check_new_word(button, as_text(button), vocabulary);
      vocabulary.buttons.emplace_back(button.text);
    }
  }

  check_count(top.entries("parameters"), kMaxParameters, "parameters");
  for (const Node& parameter : top.entries("parameters")) {
    check_new_word(parameter, parameter.key, vocabulary);
    vocabulary.parameters.emplace_back(parameter.key);
  }
  return vocabulary;
}

Table state_table(const Node& node) {
  return {node, fmt::format("state \"{}\"", node.key),
          joined({{"plant_feet"}, playing_keys(), drive_keys(), stride_keys()})};
}

Table transition_table(const Node& node) {
  return {node, "a transition",
          joined({{"from", "to", "when", "blend", "style", "carry"}, entry_keys()})};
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

  check_count(top.list("transitions"), kMaxTransitions, "transitions");
  for (const Node& node : top.list("transitions")) {
    add_transition(node, draft, graph);
  }

  warn_of_unreachable(graph, states, warnings);
  return graph;
}

void finish_machine(const FileDraft& draft, Character& character, Warnings& warnings) {
  read_drives(draft, character, warnings);
  read_strides(draft, character, warnings);
  finish_layers(draft, character, warnings);
}

}  // namespace surefoot::character_file
