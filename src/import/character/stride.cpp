#include "import/character/stride.hpp"

#include <algorithm>
#include <set>

#include "import/character/foot_tracks.hpp"
#include "math/scalar.hpp"

namespace surefoot::character_file {
namespace {

// A pass ends one step of phase short of 1.
constexpr float kLastPhase = 1 - 1.0F / kWholePhase;

// A clip that turns less than this only sways.
constexpr float kLeastTurnToBend = 10 * kDegree;

std::set<std::uint16_t> clips_played_by(const Graph& graph, MotionIndex root) {
  std::set<std::uint16_t> clips;
  std::set<MotionIndex> seen{root};
  for (std::vector<MotionIndex> open{root}; !open.empty();) {
    const Motion& motion = graph.motions[open.back()];
    open.pop_back();
    if (motion.kind == Motion::Kind::kClip) {
      clips.insert(motion.clip);
    }
    for (const BlendPoint& point : motion.points) {
      if (seen.insert(point.motion).second) {
        open.push_back(point.motion);
      }
    }
  }
  return clips;
}

std::array<float, 2> as_rising_pair(const Node& node, const Range& low, const Range& high,
                                    std::string_view example) {
  const std::span<const Node> ends = as_list(node);
  if (ends.size() != 2) {
    refuse(node, "\"{0}\" needs two numbers; write it like {0} = {1}", node.key, example);
  }
  const std::array pair{as_number(ends[0], low), as_number(ends[1], high)};
  if (pair[1] < pair[0]) {
    refuse(node, "\"{}\" ends before it begins; put the lower number first", node.key);
  }
  return pair;
}

MotionEntry read_entry(const Node& start, const Rig& rig) {
  if (start.kind != Node::Kind::kText && start.kind != Node::Kind::kList) {
    return {std::min(as_number(start, {0, 1}), kLastPhase)};
  }

  if (start.kind == Node::Kind::kText && start.text != "feet") {
    refuse(start,
           "\"start\" is \"{}\"; write a share such as 0.3, a window such as [0, 0.4], or \"feet\"",
           start.text);
  }

  const std::array<float, 2> window = start.kind == Node::Kind::kText
                                          ? std::array<float, 2>{0, 1}
                                          : as_rising_pair(start, {0, 1}, {0, 1}, "[0, 0.4]");
  if (rig.legs.empty()) {
    refuse(start,
           "\"start\" matches the feet, and the rig has no legs; name left_leg and right_leg in "
           "[rig], or give one number");
  }
  return {std::min(window[0], kLastPhase), std::min(window[1], kLastPhase)};
}

void read_bent_turn(const Table& table, const Character& character, GraphState& state) {
  const Node* goal = table.find("turn_to");
  const Node* scale = table.find("turn_scale");
  if (goal == nullptr) {
    if (scale != nullptr) {
      refuse(*scale, R"("turn_scale" limits "turn_to"; add turn_to = "move" or "look")");
    }
    return;
  }

  state.stepping.turn_goal =
      as_choice<TurnGoal>(*goal, {{"move", TurnGoal::kMove}, {"look", TurnGoal::kLook}});
  if (state.loops) {
    refuse(*goal, R"(state "{}" loops, so its turn has no end; use "face" instead)", state.name);
  }
  if (state.drive.facing != Facing::kNone) {
    refuse(*goal, R"("turn_to" and "face" would both turn state "{}"; remove one)", state.name);
  }

  const std::set<std::uint16_t> clips = clips_played_by(character.graph, state.motion);
  if (std::none_of(clips.begin(), clips.end(), [&](std::uint16_t clip) {
        return std::abs(character.clips[clip].root.back().yaw) >= kLeastTurnToBend;
      })) {
    refuse(*goal, R"(state "{}" has no turn to bend; give its clip turns = true, or use "face")",
           state.name);
  }

  if (scale != nullptr) {
    const auto [least, most] = as_rising_pair(*scale, {0, 1}, {1, kMaxTurnScale}, "[0.5, 2]");
    state.stepping.least_turn_scale = least;
    state.stepping.most_turn_scale = most;
  }
}

// One-shots blend by the share of each that has passed, so opposite steps would average to a hop.
void warn_of_opposite_steps(const Node& node, const Character& character, const GraphState& state,
                            Warnings& warnings) {
  std::array<const Clip*, kLegCount> first_on{};
  for (const std::uint16_t index : clips_played_by(character.graph, state.motion)) {
    if (const std::vector<Footfall> falls = footfalls_of(character.clips[index]); !falls.empty()) {
      first_on[falls.front().leg] = &character.clips[index];
    }
  }
  if (first_on[0] != nullptr && first_on[1] != nullptr) {
    warnings.push_back(fmt::format(
        "{}: state \"{}\" blends \"{}\", which steps first with the left foot, and \"{}\", which "
        "does with the right; mirror one, or cut them to the same steps",
        node.place(), state.name, first_on[0]->name, first_on[1]->name));
  }
}

void add_foot_tracks(Character& character) {
  for (GraphState& state : character.graph.states) {
    if (state.layer == 0) {
      for (const std::uint16_t clip : clips_played_by(character.graph, state.motion)) {
        state.stepping.feet.push_back(track_feet(character, clip));
      }
    }
  }
}

}  // namespace

Names stride_keys() {
  return {"turn_to", "turn_scale", "hold"};
}

Names entry_keys() {
  return {"start"};
}

void read_strides(const FileDraft& draft, Character& character, Warnings& warnings) {
  Graph& graph = character.graph;
  bool matches = false;
  for (std::size_t index = 0; index < draft.transitions.size(); ++index) {
    if (const Node* start = transition_table(*draft.transitions[index]).find("start")) {
      Transition& transition = graph.transitions[index];
      transition.entry = read_entry(*start, character.rig);
      matches = matches || transition.entry.latest;
    }
  }

  const std::span<const Node> nodes = draft.top.entries("states");
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const Table table = state_table(nodes[index]);
    GraphState& state = graph.states[index];
    read_bent_turn(table, character, state);
    for (const Node& name : table.list("hold")) {
      const std::size_t parameter = as_index(name, "parameter", draft.vocabulary.parameters);
      state.stepping.held_parameters |= static_cast<std::uint8_t>(1U << parameter);
    }
    if (!state.loops && state.layer == 0) {
      warn_of_opposite_steps(nodes[index], character, state, warnings);
    }
  }

  const bool reports =
      (draft.vocabulary.variables_read & variables_from(Variable::kStride, Variable::kStride)) != 0;
  if ((matches || reports) && !character.rig.legs.empty()) {
    add_foot_tracks(character);
  }
}

}  // namespace surefoot::character_file
