#include "import/character/dead_moves.hpp"

#include <algorithm>

namespace surefoot::character_file {
namespace {

// A file does not know its tick rate, so it is held to the usual one.
constexpr float kUsualTickSeconds = 1.0F / 60;

bool always_beats(const Graph& graph, const Transition& earlier, const Transition& later) {
  const Drive& drive = graph.states[earlier.to].drive;
  const bool may_be_passed_over =
      !earlier.gate.costs.empty() || (drive.warp && drive.warp->required) ||
      (earlier.gate.window && earlier.gate.window != later.gate.window) ||
      std::any_of(graph.states.begin(), graph.states.end(),
                  [](const GraphState& state) { return state.drive.height.has_value(); });
  return !may_be_passed_over && earlier.gate.buffer >= later.gate.buffer &&
         std::equal(earlier.condition.begin(), earlier.condition.end(), later.condition.begin(),
                    later.condition.end(), [](const Instruction& a, const Instruction& b) {
                      return Instruction::members(a) == Instruction::members(b);
                    });
}

void warn_of_beaten_transitions(const FileDraft& draft, const Graph& graph, Warnings& warnings) {
  std::vector<bool> has_a_chance(graph.transitions.size());
  for (const GraphState& state : graph.states) {
    for (auto later = state.transitions.begin(); later != state.transitions.end(); ++later) {
      const auto beats = [&](std::uint16_t earlier) {
        return always_beats(graph, graph.transitions[earlier], graph.transitions[*later]);
      };
      has_a_chance[*later] =
          has_a_chance[*later] || std::none_of(state.transitions.begin(), later, beats);
    }
  }

  for (std::size_t index = 0; index < has_a_chance.size(); ++index) {
    if (!has_a_chance[index]) {
      warnings.push_back(fmt::format(
          "{}: this transition to \"{}\" is never taken, since an earlier one has the same "
          "condition; change \"when\", or remove one",
          draft.transitions[index]->place(), graph.states[graph.transitions[index].to].name));
    }
  }
}

// 0 for a blend, whose length varies.
float clip_seconds(const Character& character, const GraphState& state) {
  const Motion& motion = character.graph.motions[state.motion];
  return state.plays && motion.kind == Motion::Kind::kClip ? character.clips[motion.clip].seconds
                                                           : 0;
}

void warn_of_short_windows(const Node& node, const Character& character, const GraphState& state,
                           Warnings& warnings) {
  const std::span<const Node> nodes = state_table(node).entries("windows");
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const Window& window = state.timeline.windows[index];
    const float share = static_cast<float>((window.end - window.begin) % kWholePhase) / kWholePhase;
    const float seconds = share * clip_seconds(character, state) / state.rate;
    const bool stays_open = !state.loops && window.end == kWholePhase;
    if (!stays_open && seconds > 0 && seconds < 0.99F * kUsualTickSeconds) {
      warnings.push_back(
          fmt::format("{}: window \"{}\" is open for {:.1f} ms at the state's rate, so a tick at "
                      "60 Hz can step over it; widen it",
                      nodes[index].place(), nodes[index].key, seconds * 1000));
    }
  }
}

void warn_of_late_warp(const Node& node, const Character& character, const Transition& transition,
                       Warnings& warnings) {
  const GraphState& state = character.graph.states[transition.to];
  const float start = transition.entry.latest.value_or(transition.entry.start.value_or(0));
  if (state.drive.warp && start * clip_seconds(character, state) > state.drive.warp->from) {
    warnings.push_back(
        fmt::format("{}: \"start\" enters \"{}\" after its warp has begun, so it can fall short of "
                    "its target; begin the warp's window at {:.0f}% or later",
                    node.place(), state.name, start * 100));
  }
}

}  // namespace

void warn_of_dead_moves(const FileDraft& draft, const Character& character, Warnings& warnings) {
  const Graph& graph = character.graph;
  warn_of_beaten_transitions(draft, graph, warnings);
  for (std::size_t index = 0; index < graph.states.size(); ++index) {
    warn_of_short_windows(draft.top.entries("states")[index], character, graph.states[index],
                          warnings);
  }
  for (std::size_t index = 0; index < graph.transitions.size(); ++index) {
    warn_of_late_warp(*draft.transitions[index], character, graph.transitions[index], warnings);
  }
}

}  // namespace surefoot::character_file
