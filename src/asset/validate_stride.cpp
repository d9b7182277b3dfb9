#include <algorithm>

#include "asset/validate.hpp"

namespace surefoot::validation {
namespace {

const char* entry_problem(const MotionEntry& entry) {
  if (entry.start && (*entry.start < 0 || *entry.start >= 1)) {
    return "has a start out of range";
  }
  if (entry.latest && (!entry.start || *entry.latest < *entry.start || *entry.latest >= 1)) {
    return "has a window of entry out of range";
  }
  return nullptr;
}

const char* stepping_problem(const GraphState& state, const Character& character) {
  const Stepping& stepping = state.stepping;
  const auto fits = [&](const FootTrack& track) {
    return track.clip < character.clips.size() &&
           track.keys.size() == character.clips[track.clip].key_count();
  };
  if (!std::all_of(stepping.feet.begin(), stepping.feet.end(), fits)) {
    return "has a track of the feet that fits no clip";
  }

  if (stepping.turn_goal > TurnGoal::kLook ||
      (stepping.turn_goal != TurnGoal::kNone && state.loops) ||
      !within(stepping.most_turn_scale, 1, kMaxTurnScale) ||
      !within(stepping.least_turn_scale, 0, 1)) {
    return "has a turn that cannot be bent";
  }
  if (stepping.held_parameters >> character.graph.parameters.size() != 0) {
    return "holds a parameter that does not exist";
  }
  return nullptr;
}

}  // namespace

std::string stride_problem(const Character& character) {
  const Graph& graph = character.graph;
  for (std::size_t index = 0; index < graph.transitions.size(); ++index) {
    if (const char* problem = entry_problem(graph.transitions[index].entry)) {
      return about("transition", index, problem);
    }
  }
  for (std::size_t index = 0; index < graph.states.size(); ++index) {
    if (const char* problem = stepping_problem(graph.states[index], character)) {
      return about("state", index, problem);
    }
  }
  return "";
}

}  // namespace surefoot::validation
