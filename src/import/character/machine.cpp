#include "import/character/machine.hpp"

#include <algorithm>
#include <bit>

#include "import/character/tokens.hpp"
#include "math/scalar.hpp"

namespace surefoot::character_file {
namespace {

constexpr float kDefaultTurnDegrees = 720;
constexpr float kDefaultBlendSeconds = 0.2F;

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

GraphState read_state(const Node& node, const MotionDrafts& motions) {
  const Table table(node, fmt::format("state \"{}\"", node.key),
                    {"play", "rate", "face", "turn_rate", "launch", "plant_feet"});

  GraphState state{.name = node.key};
  state.motion = static_cast<MotionIndex>(
      as_index(table.require("play", "\"idle\""), "clip or blend", motions.names));
  state.loops = motions.motions[state.motion].loops;
  state.parameter_mask = motions.motions[state.motion].parameter_mask;

  state.rate = table.number("rate", {0.01, 100}, state.rate);
  state.turn_rate =
      table.number("turn_rate", {0, 100'000, "degrees a second"}, kDefaultTurnDegrees) * kDegree;
  state.launch_speed = table.number("launch", {0, 250, "m/s"}, 0);
  state.plants_feet = table.truth("plant_feet", state.plants_feet);
  if (const Node* face = table.find("face")) {
    state.facing = as_choice<Facing>(
        *face, {{"none", Facing::kNone}, {"move", Facing::kMove}, {"look", Facing::kLook}});
  }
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

  if (const Node* start = table.find("start")) {
    // A pass ends one step of phase short of 1.
    constexpr float kLastPhase = 1 - 1.0F / kWholePhase;
    transition.start = std::min(as_number(*start, {0, 1}), kLastPhase);
  }
}

void add_transition(const Node& node, const Vocabulary& vocabulary, Graph& graph) {
  const Table table(node, "a transition",
                    {"from", "to", "when", "blend", "style", "carry", "start"});
  const Names states = names_of(graph.states);

  const Node& from = table.require("from", "\"idle\"");
  if (as_list(from).empty()) {
    refuse(from, "\"from\" is empty; list the states that the transition leaves");
  }

  Transition transition;
  transition.to =
      static_cast<std::uint8_t>(as_index(table.require("to", "\"idle\""), "state", states));
  transition.condition = compile_expression(table.require("when", "\"finished\""), vocabulary);
  const GraphState& destination = graph.states[transition.to];
  read_blending(table, destination, transition);

  const auto index = static_cast<std::uint16_t>(graph.transitions.size());
  graph.transitions.push_back(std::move(transition));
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

Graph read_machine(const Table& top, const Vocabulary& vocabulary, const MotionDrafts& motions,
                   Warnings& warnings) {
  Graph graph;
  graph.buttons.assign(vocabulary.buttons.begin(), vocabulary.buttons.end());
  for (const Node& node : top.entries("parameters")) {
    graph.parameters.push_back(read_parameter(node, vocabulary));
  }

  const std::span<const Node> states = top.entries("states");
  check_count(states, kMaxStates, "states");
  if (states.empty()) {
    refuse(top.node(), "there are no states; add a [states.NAME] table with play = \"{}\"",
           motions.names.front());
  }
  for (const Node& node : states) {
    graph.states.push_back(read_state(node, motions));
  }
  if (const Node* start = top.find("start")) {
    graph.first_state =
        static_cast<std::uint8_t>(as_index(*start, "state", names_of(graph.states)));
  }

  check_count(top.list("transitions"), kMaxTransitions, "transitions");
  for (const Node& node : top.list("transitions")) {
    add_transition(node, vocabulary, graph);
  }

  warn_of_unreachable(graph, states, warnings);
  return graph;
}

}  // namespace surefoot::character_file
