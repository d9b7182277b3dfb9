#include "import/character/layers.hpp"

#include <algorithm>

#include "import/character/drive.hpp"
#include "import/character/mask.hpp"
#include "import/character/stride.hpp"

namespace surefoot::character_file {
namespace {

Table layer_table(const Node& node) {
  return {node,
          fmt::format("layer \"{}\"", node.key),
          {"mask", "feather", "except", "mode", "reference", "space", "weight", "start"}};
}

std::uint8_t read_layer_number(const Node& node, const Table& top) {
  const std::span<const Node> layers = top.entries("layers");
  check_count(layers, kMaxLayers, "layers");

  Names names;
  for (const Node& layer : layers) {
    names.emplace_back(layer.key);
  }
  return static_cast<std::uint8_t>(as_index(node, "layer", names) + 1);
}

void refuse_on_layer(const Table& table, const Names& keys) {
  for (const std::string_view key : keys) {
    if (const Node* node = table.find(key)) {
      refuse(*node, "\"{}\" works only on the base, since a layer only poses the body; remove it",
             key);
    }
  }
}

void read_rate(const Table& table, const Vocabulary& vocabulary, GraphState& state) {
  const Node* rate = table.find("rate");
  if (rate == nullptr || rate->kind != Node::Kind::kText) {
    state.rate = table.number("rate", {0.01, 100}, state.rate);
  } else if (state.layer == 0) {
    state.rate_factor = compile_expression(*rate, vocabulary);
  } else {
    refuse(*rate, "a layer's state plays at a steady rate; write a number, with no quotes");
  }
}

std::string layer_title(const Graph& graph, std::size_t layer) {
  return layer == 0 ? "the base" : fmt::format("layer \"{}\"", graph.layers[layer - 1].name);
}

// The state that `table` names as its "start", or else the layer's first in the file.
std::uint8_t first_state_of(const Table& table, const Graph& graph, std::size_t layer) {
  if (const Node* start = table.find("start")) {
    const std::size_t state = as_index(*start, "state", names_of(graph.states));
    if (graph.states[state].layer != layer) {
      refuse(*start, "{} cannot start in \"{}\", which is on {}; name one of its own states",
             layer_title(graph, layer), start->text, layer_title(graph, graph.states[state].layer));
    }
    return static_cast<std::uint8_t>(state);
  }

  const auto first = std::find_if(graph.states.begin(), graph.states.end(),
                                  [&](const GraphState& state) { return state.layer == layer; });
  if (first == graph.states.end()) {
    refuse(table.node(), "{} has no states; add one with {}", layer_title(graph, layer),
           layer == 0 ? "no \"layer\"" : fmt::format("layer = \"{}\"", table.node().key));
  }
  return static_cast<std::uint8_t>(first - graph.states.begin());
}

Layer read_layer(const Table& table, const FileDraft& draft) {
  Layer layer{.name = table.node().key};
  if (const Node* weight = table.find("weight")) {
    layer.weight =
        static_cast<std::uint8_t>(as_index(*weight, "parameter", draft.vocabulary.parameters));
  }
  if (const Node* space = table.find("space")) {
    layer.model_space = as_choice<bool>(*space, {{"local", false}, {"model", true}});
  }

  const Node* mode = table.find("mode");
  if (mode != nullptr && as_choice<bool>(*mode, {{"override", false}, {"additive", true}})) {
    Names clips = draft.motions.names;
    clips.resize(draft.top.entries("clips").size());
    layer.reference =
        static_cast<std::uint16_t>(as_index(table.require("reference", "\"idle\""), "clip", clips));
  } else if (const Node* reference = table.find("reference")) {
    refuse(*reference, "only an additive layer has a \"reference\"; add mode = \"additive\"");
  }
  return layer;
}

// The mean over a blend's points. As on the base, an idle among clips that step has no say.
std::optional<float> pass_seconds_of(const Character& character, MotionIndex index,
                                     std::span<const std::optional<float>> inner) {
  float sum = 0;
  float count = 0;
  for (const BlendPoint& point : character.graph.motions[index].points) {
    if (const std::optional<float> seconds = inner[point.motion]) {
      sum += *seconds;
      count += 1;
    }
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

void set_pass_seconds(const MotionDrafts& drafts, const Character& character, GraphState& state) {
  std::vector<std::optional<float>> seconds(drafts.motions.size());
  for (const MotionIndex index : drafts.inner_first) {
    if (index >= character.clips.size()) {
      seconds[index] = pass_seconds_of(character, index, seconds);
    } else if (const Clip& clip = character.clips[index]; state.steps == 0) {
      seconds[index] = clip.seconds;
    } else if (!clip.plants.empty()) {
      seconds[index] =
          clip.seconds * static_cast<float>(state.steps) / static_cast<float>(clip.plants.size());
    }
  }
  state.pass_seconds = seconds[state.motion].value_or(0);
}

void finish_layer_transition(const Node& node, Transition& transition) {
  const Table table = transition_table(node);
  refuse_on_layer(table, entry_keys());
  refuse_on_layer(table, {"carry"});
  if (const Node* style = table.find("style"); style != nullptr && style->text != "crossfade") {
    refuse(*style, "a layer always cross-fades; remove \"style\"");
  }
  transition.style = Transition::Style::kCrossFade;
  transition.carries = false;
}

}  // namespace

Names playing_keys() {
  return {"play", "rate", "layer"};
}

void read_playing(const Table& table, const FileDraft& draft, GraphState& state) {
  if (const Node* layer = table.find("layer")) {
    state.layer = read_layer_number(*layer, draft.top);
    refuse_on_layer(table, drive_keys());
    refuse_on_layer(table, stride_keys());
    refuse_on_layer(table, {"plant_feet"});
  }

  const MotionDrafts& motions = draft.motions;
  state.plays = state.layer == 0 || table.find("play") != nullptr;
  if (state.plays) {
    state.motion = static_cast<MotionIndex>(
        as_index(table.require("play", "\"idle\""), "clip or blend", motions.names));
  }
  state.loops = motions.motions[state.motion].loops;
  state.parameter_mask = motions.motions[state.motion].parameter_mask;
  read_rate(table, draft.vocabulary, state);
}

void read_layers(const FileDraft& draft, Graph& graph) {
  const std::span<const Node> nodes = draft.top.entries("layers");
  check_count(nodes, kMaxLayers, "layers");
  for (const Node& node : nodes) {
    graph.layers.push_back(read_layer(layer_table(node), draft));
  }

  graph.first_state = first_state_of(draft.top, graph, 0);
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    graph.layers[index].first_state = first_state_of(layer_table(nodes[index]), graph, index + 1);
  }
}

void finish_layers(const FileDraft& draft, Character& character, Warnings& /*warnings*/) {
  Graph& graph = character.graph;
  for (std::size_t index = 0; index < graph.layers.size(); ++index) {
    graph.layers[index].mask =
        read_mask(layer_table(draft.top.entries("layers")[index]), character.skeleton);
  }

  for (GraphState& state : graph.states) {
    if (state.layer != 0 && state.plays) {
      set_pass_seconds(draft.motions, character, state);
    }
  }
  for (std::size_t index = 0; index < graph.transitions.size(); ++index) {
    if (graph.states[graph.transitions[index].to].layer != 0) {
      finish_layer_transition(*draft.transitions[index], graph.transitions[index]);
    }
  }
}

}  // namespace surefoot::character_file
