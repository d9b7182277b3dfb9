#include <algorithm>

#include "asset/validate.hpp"

namespace surefoot::validation {
namespace {

// As the shortest clip.
constexpr float kShortestPassSeconds = 1e-5F;

const char* own_layer_problem(const Character& character, std::size_t index) {
  const Graph& graph = character.graph;
  const Layer& layer = graph.layers[index];
  if (layer.first_state >= graph.states.size() ||
      graph.states[layer.first_state].layer != index + 1) {
    return "does not start in a state of its own";
  }
  if (layer.mask.size() != character.skeleton.parents.size() ||
      !std::all_of(layer.mask.begin(), layer.mask.end(),
                   [](float weight) { return within(weight, 0, 1); })) {
    return "does not weigh each joint from 0 to 1";
  }
  if ((layer.weight && *layer.weight >= graph.parameters.size()) ||
      (layer.reference && *layer.reference >= character.clips.size())) {
    return "names no such parameter or reference clip";
  }
  return nullptr;
}

const char* playing_problem(const GraphState& state, const Graph& graph) {
  if (state.layer > graph.layers.size()) {
    return "is on no such layer";
  }
  for (const std::uint16_t transition : state.transitions) {
    if (graph.states[graph.transitions[transition].to].layer != state.layer) {
      return "has a transition to another layer";
    }
  }

  if (state.layer != 0) {
    const bool steady = !state.plays || state.pass_seconds >= kShortestPassSeconds;
    return steady && state.rate_factor.empty() ? nullptr : "is on a layer and has no steady pace";
  }
  if (!state.rate_factor.empty() && !is_sound(state.rate_factor, graph)) {
    return "has a malformed rate";
  }
  return state.plays ? nullptr : "plays nothing and is not on a layer";
}

}  // namespace

std::string layer_problem(const Character& character) {
  const Graph& graph = character.graph;
  if (graph.layers.size() > kMaxLayers) {
    return "there are too many layers";
  }
  if (graph.states[graph.first_state].layer != 0) {
    return "the first state is on a layer";
  }

  for (std::size_t index = 0; index < graph.layers.size(); ++index) {
    if (const char* problem = own_layer_problem(character, index)) {
      return about("layer", index, problem);
    }
  }
  for (std::size_t index = 0; index < graph.states.size(); ++index) {
    if (const char* problem = playing_problem(graph.states[index], graph)) {
      return about("state", index, problem);
    }
  }
  return "";
}

}  // namespace surefoot::validation
