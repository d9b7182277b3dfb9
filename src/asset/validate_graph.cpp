#include <algorithm>
#include <bit>
#include <numeric>

#include "asset/validate.hpp"

namespace surefoot::validation {
namespace {

constexpr std::size_t kMaxBlends = 256;
constexpr float kMostRange = 100'000;
constexpr float kLeastRange = 5e-4F;

const char* parameter_problem(const Parameter& parameter, const Graph& graph) {
  if (!within(parameter.least, -kMostRange, kMostRange) ||
      !within(parameter.most, parameter.least + kLeastRange, kMostRange) ||
      parameter.most <= parameter.least || !within(parameter.half_life, 0, 60) ||
      !within(parameter.max_rate, 0, 1e6F)) {
    return "has an empty range, or a rate out of range";
  }
  return is_sound(parameter.target, graph) ? nullptr : "follows a malformed expression";
}

// What a state that plays a motion must say of it.
struct Summary {
  bool known = false;
  bool loops = false;
  std::uint32_t steps = 0;
  unsigned parameter_mask = 0;
  std::size_t clips_at_once = 1;
};

const char* motion_problem(const Motion& motion, const Graph& graph, std::size_t clip_count) {
  if (motion.kind == Motion::Kind::kClip) {
    return motion.clip < clip_count ? nullptr : "plays no such clip";
  }

  const bool plane = motion.kind == Motion::Kind::kPlane;
  if ((!plane && motion.kind != Motion::Kind::kLine) ||
      motion.parameters[0] >= graph.parameters.size() ||
      motion.parameters[1] >= graph.parameters.size() ||
      (plane && motion.parameters[0] == motion.parameters[1])) {
    return "is of no known kind, or blends by no such parameter";
  }
  for (const BlendPoint& point : motion.points) {
    if (point.motion >= graph.motions.size()) {
      return "blends no such motion";
    }
  }
  return blend_shape_problem(motion, graph.parameters);
}

const char* summarise_blend(const Motion& blend, std::span<const Summary> inner, Summary& summary) {
  const auto of = [&](std::size_t point) { return inner[blend.points[point].motion]; };
  const bool plane = blend.kind == Motion::Kind::kPlane;
  summary = {.known = true,
             .loops = of(0).loops,
             .parameter_mask = 1U << blend.parameters[0] | 1U << blend.parameters[plane ? 1 : 0]};

  for (std::size_t point = 0; point < blend.points.size(); ++point) {
    if (of(point).loops != summary.loops) {
      return "mixes loops with one-shots";
    }
    if (of(point).steps != 0) {
      summary.steps = std::lcm(std::max(summary.steps, 1U), of(point).steps);
    }
    if (summary.steps > kMaxStepsPerPass) {
      return "takes too many steps in one pass";
    }
    summary.parameter_mask |= of(point).parameter_mask;

    const std::size_t beside = !plane && point > 0 ? of(point - 1).clips_at_once : 0;
    summary.clips_at_once = std::max(summary.clips_at_once, of(point).clips_at_once + beside);
  }

  for (const auto& [a, b, c] : blend.triangles) {
    summary.clips_at_once = std::max(
        summary.clips_at_once, of(a).clips_at_once + of(b).clips_at_once + of(c).clips_at_once);
  }
  return summary.clips_at_once > kMaxBlendedClips ? "weighs too many clips at once" : nullptr;
}

// Inner blends come first. Those that are left when none is ready form a cycle.
std::string summarise_blends(const Graph& graph, std::vector<std::size_t> waiting,
                             std::vector<Summary>& summaries) {
  while (!waiting.empty()) {
    const auto ready = std::find_if(waiting.begin(), waiting.end(), [&](std::size_t index) {
      const std::vector<BlendPoint>& points = graph.motions[index].points;
      return std::all_of(points.begin(), points.end(),
                         [&](const BlendPoint& point) { return summaries[point.motion].known; });
    });
    if (ready == waiting.end()) {
      return about("motion", waiting.front(), "leads to a blend that contains itself");
    }
    if (const char* problem =
            summarise_blend(graph.motions[*ready], summaries, summaries[*ready])) {
      return about("motion", *ready, problem);
    }
    waiting.erase(ready);
  }
  return "";
}

std::string summarise(const Graph& graph, std::span<const Clip> clips,
                      std::vector<Summary>& summaries) {
  std::vector<std::size_t> blends;
  for (std::size_t index = 0; index < graph.motions.size(); ++index) {
    const Motion& motion = graph.motions[index];
    if (const char* problem = motion_problem(motion, graph, clips.size())) {
      return about("motion", index, problem);
    }

    if (motion.kind == Motion::Kind::kClip) {
      const Clip& clip = clips[motion.clip];
      summaries[index] = {true, clip.loops, static_cast<std::uint32_t>(clip.plants.size())};
    } else if (blends.size() < kMaxBlends) {
      blends.push_back(index);
    } else {
      return "there are too many blends";
    }
  }
  return summarise_blends(graph, std::move(blends), summaries);
}

const char* transition_problem(const Transition& transition, const Graph& graph) {
  if (transition.to >= graph.states.size()) {
    return "leads to no such state";
  }
  if (!within(transition.seconds, 0, kMaxBlendSeconds) ||
      transition.style > Transition::Style::kCrossFade) {
    return "has a length or a style out of range";
  }
  return is_sound(transition.condition, graph) ? nullptr : "has a malformed condition";
}

const char* state_problem(const GraphState& state, const Graph& graph,
                          std::span<const Summary> summaries) {
  if (state.motion >= summaries.size()) {
    return "plays no such motion";
  }
  const Summary& motion = summaries[state.motion];
  if (state.loops != motion.loops || state.steps != motion.steps ||
      state.parameter_mask != motion.parameter_mask) {
    return "disagrees with its motion on looping, steps or parameters";
  }
  if (!within(state.rate, 0.01F, 100)) {
    return "has a rate out of range";
  }

  int previous = -1;
  for (const std::uint16_t index : state.transitions) {
    if (index <= previous || index >= graph.transitions.size()) {
      return "lists no such transition, or lists them out of order";
    }
    previous = index;
    const unsigned read =
        state.parameter_mask | graph.states[graph.transitions[index].to].parameter_mask;
    if (std::popcount(read) > kMaxFrozenParameters) {
      return "has a transition whose two sides read too many parameters";
    }
  }
  return nullptr;
}

}  // namespace

std::string graph_problem(const Graph& graph, std::span<const Clip> clips) {
  if (graph.buttons.size() > kMaxButtons || graph.parameters.size() > kMaxParameters ||
      graph.states.size() > kMaxStates || graph.transitions.size() > kMaxTransitions ||
      graph.motions.size() > UINT16_MAX || clips.size() > UINT16_MAX) {
    return "there are too many buttons, parameters, clips, motions, states or transitions";
  }
  if (graph.first_state >= graph.states.size()) {
    return "the first state does not exist";
  }

  for (std::size_t index = 0; index < graph.parameters.size(); ++index) {
    if (const char* problem = parameter_problem(graph.parameters[index], graph)) {
      return about("parameter", index, problem);
    }
  }

  std::vector<Summary> summaries(graph.motions.size());
  if (std::string problem = summarise(graph, clips, summaries); !problem.empty()) {
    return problem;
  }

  for (std::size_t index = 0; index < graph.transitions.size(); ++index) {
    if (const char* problem = transition_problem(graph.transitions[index], graph)) {
      return about("transition", index, problem);
    }
  }
  for (std::size_t index = 0; index < graph.states.size(); ++index) {
    if (const char* problem = state_problem(graph.states[index], graph, summaries)) {
      return about("state", index, problem);
    }
  }
  return "";
}

}  // namespace surefoot::validation
