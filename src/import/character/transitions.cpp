#include "import/character/transitions.hpp"

#include <algorithm>
#include <bit>

#include "import/character/commands.hpp"
#include "import/character/values.hpp"

namespace surefoot::character_file {
namespace {

constexpr float kDefaultBlendSeconds = 0.2F;
constexpr std::string_view kAnyState = "*";
constexpr std::string_view kSeized = "seized";

void check_frozen(const Node& node, std::string_view reader, unsigned parameter_mask) {
  if (const int count = std::popcount(parameter_mask); count > kMaxFrozenParameters) {
    refuse(node,
           "{} blend by {} parameters, and a transition can hold {}; let the blends share "
           "parameters, or pass through a simpler state",
           reader, count, kMaxFrozenParameters);
  }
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

bool has_window(const GraphState& state, std::optional<std::uint16_t> name) {
  const std::vector<Window>& windows = state.timeline.windows;
  return !name || std::any_of(windows.begin(), windows.end(),
                              [&](const Window& window) { return window.name == *name; });
}

void check_source(const Node& item, const GraphState& source, const Transition& transition,
                  const Graph& graph) {
  const GraphState& destination = graph.states[transition.to];
  if (source.layer != destination.layer) {
    refuse(item,
           "states \"{}\" and \"{}\" are on different layers; give each layer its own transitions, "
           "and let them ask in({})",
           source.name, destination.name, source.name);
  }
  if (const auto window = transition.gate.window; window && !has_window(source, window)) {
    refuse(item, "state \"{0}\" has no window \"{1}\"; add windows = {{ {1} = [0.2, 0.5] }} to it",
           source.name, graph.triggers.windows[*window]);
  }
}

// For each state, the item of "from" that takes it in, or null.
std::vector<const Node*> read_sources(const Table& table, const Transition& transition,
                                      const Names& names, const Graph& graph) {
  const Node& from = table.require("from", "\"idle\"");
  std::vector<const Node*> sources(names.size());
  const Node* any = nullptr;
  for (const Node& item : as_list(from)) {
    if (item.text == kAnyState) {
      any = &item;
      continue;
    }
    const std::size_t state = as_index(item, "state", names);
    if (std::exchange(sources[state], &item) != nullptr) {
      refuse(item, "\"from\" lists \"{}\" twice; remove one", item.text);
    }
    check_source(item, graph.states[state], transition, graph);
  }

  for (std::size_t state = 0; any != nullptr && state < names.size(); ++state) {
    if (state != transition.to && graph.states[state].layer == graph.states[transition.to].layer &&
        has_window(graph.states[state], transition.gate.window)) {
      sources[state] = any;
    }
  }
  for (const Node& item : table.list("except")) {
    if (any == nullptr) {
      refuse(item, "\"except\" needs from = \"*\"; write that, or remove it");
    }
    sources[as_index(item, "state", names)] = nullptr;
  }

  if (std::count(sources.begin(), sources.end(), nullptr) == std::ssize(sources)) {
    refuse(from, "\"from\" is empty; list the states that the transition leaves");
  }
  return sources;
}

void add_transition(const Node& node, FileDraft& draft, Graph& graph) {
  const Table table = transition_table(node);
  const Names& states = draft.vocabulary.states;
  table.require("from", "\"idle\"");

  Transition transition;
  transition.to =
      static_cast<std::uint8_t>(as_index(table.require("to", "\"idle\""), "state", states));
  const Node& when = table.require("when", "\"finished\"");
  // Only a hold takes such a transition, so as a condition it is never true.
  transition.condition =
      when.text == kSeized ? Expression{Instruction{}} : compile_condition(when, draft.vocabulary);
  const GraphState& destination = graph.states[transition.to];
  read_blending(table, destination, transition);
  read_buffer(table, draft, graph.triggers, transition);
  read_spending(table, draft, graph.triggers, transition.gate);
  if (const Node* window = table.find("window")) {
    const Names windows(graph.triggers.windows.begin(), graph.triggers.windows.end());
    transition.gate.window = static_cast<std::uint16_t>(as_index(*window, "window", windows));
  }

  const std::vector<const Node*> sources = read_sources(table, transition, states, graph);
  for (std::size_t state = 0; state < sources.size(); ++state) {
    if (GraphState& source = graph.states[state]; sources[state] != nullptr) {
      check_frozen(*sources[state],
                   fmt::format("states \"{}\" and \"{}\"", source.name, destination.name),
                   source.parameter_mask | destination.parameter_mask);
      source.transitions.push_back(static_cast<std::uint16_t>(graph.transitions.size()));
    }
  }
  graph.transitions.push_back(std::move(transition));
  draft.transitions.push_back(&node);
}

void mark_reachable(const Graph& graph, std::size_t state, std::vector<bool>& reached) {
  reached[state] = true;
  for (const std::uint16_t transition : graph.states[state].transitions) {
    if (const std::size_t next = graph.transitions[transition].to; !reached[next]) {
      mark_reachable(graph, next, reached);
    }
  }
}

void warn_of_loose_ends(const Graph& graph, std::span<const Node> nodes, Warnings& warnings) {
  std::vector<std::uint8_t> starts{graph.first_state};
  for (const Layer& layer : graph.layers) {
    starts.push_back(layer.first_state);
  }
  std::vector<bool> reached(graph.states.size());
  for (const std::uint8_t start : starts) {
    mark_reachable(graph, start, reached);
  }

  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const GraphState& state = graph.states[index];
    if (!reached[index]) {
      warnings.push_back(fmt::format(
          "{}: state \"{}\" cannot be reached from \"{}\"; add a transition to it, or remove it",
          nodes[index].place(), state.name, graph.states[starts[state.layer]].name));
    } else if (state.plays && !state.loops && state.transitions.empty() &&
               index != starts[state.layer]) {
      warnings.push_back(
          fmt::format("{}: state \"{}\" plays once and nothing leaves it, so it holds its last "
                      "pose for good; add a transition from it with when = \"finished\"",
                      nodes[index].place(), state.name));
    }
  }
}

}  // namespace

void read_transitions(FileDraft& draft, Graph& graph, Warnings& warnings) {
  const std::span<const Node> nodes = draft.top.list("transitions");
  check_count(nodes, kMaxTransitions, "transitions");

  // The nodes lie in the file's order, which settles ties.
  std::vector<std::pair<float, const Node*>> ranked;
  for (const Node& node : nodes) {
    ranked.emplace_back(-transition_table(node).number("priority", {-1e6, 1e6}, 0), &node);
  }
  std::sort(ranked.begin(), ranked.end());
  for (const auto& [rank, node] : ranked) {
    add_transition(*node, draft, graph);
  }

  warn_of_loose_ends(graph, draft.top.entries("states"), warnings);
}

}  // namespace surefoot::character_file
