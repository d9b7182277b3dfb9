#include "import/character/timeline.hpp"

#include <algorithm>

#include "import/character/tokens.hpp"
#include "math/scalar.hpp"

namespace surefoot::character_file {
namespace {

// A clip's length is shown to the millisecond, so an end copied from there may be just past it.
constexpr double kEndTolerance = 1e-3;

std::uint16_t interned(const Node& node, std::vector<std::string>& names) {
  const auto found = std::find(names.begin(), names.end(), node.key);
  const auto index = static_cast<std::size_t>(found - names.begin());
  if (index > UINT16_MAX) {
    refuse(node, "there are more than {} names of windows or events; remove some", UINT16_MAX);
  }
  if (found == names.end()) {
    names.push_back(node.key);
  }
  return static_cast<std::uint16_t>(index);
}

float frame_rate_of(const FileDraft& draft) {
  return draft.top.number("frame_rate", {1, 1000, "frames a second"}, 0);
}

// Turns the times of one state into phases.
class Ruler {
 public:
  Ruler(const GraphState& state, const Character& character, float frame_rate)
      : state_(state), frame_rate_(frame_rate) {
    const Motion& motion = character.graph.motions[state.motion];
    clip_ = motion.kind == Motion::Kind::kClip ? &character.clips[motion.clip] : nullptr;
  }

  // Null for a blend.
  const Clip* clip() const { return clip_; }

  // From 0 to 1, for seconds, "40%" or "frame 12".
  double share(const Node& time) const {
    if (time.kind == Node::Kind::kNumber) {
      const double seconds = only_clip(time).seconds;
      return inside(time, as_number(time, {-1e6, 1e6}), seconds, kEndTolerance, "seconds");
    }

    const std::string_view text = time.text;
    if (text.ends_with('%')) {
      return inside(time, number_in(time, text.substr(0, text.size() - 1)), 100, 0, "per cent");
    }
    constexpr std::string_view kFrame = "frame ";
    const double frame =
        number_in(time, text.starts_with(kFrame) ? text.substr(kFrame.size()) : "");
    if (frame_rate_ == 0) {
      refuse(time,
             "\"{}\" has no known length; add frame_rate = 30, or as your clips have it, at the "
             "top of the file",
             text);
    }
    return inside(time, frame, only_clip(time).seconds * frame_rate_, kEndTolerance * frame_rate_,
                  "frames");
  }

  // In a loop that steps, the phase begins at a left plant and gives each step an equal part.
  Phase phase(double share) const {
    if (clip_ == nullptr || clip_->plants.empty()) {
      return static_cast<Phase>(round_to_int(share * kWholePhase));
    }

    const std::vector<float>& plants = clip_->plants;
    double seconds = share * clip_->seconds;
    seconds += seconds < plants[0] ? clip_->seconds : 0;
    const auto next = std::upper_bound(plants.begin() + 1, plants.end(), seconds);
    const double end = next != plants.end() ? *next : plants[0] + clip_->seconds;
    const double steps =
        static_cast<double>(next - plants.begin() - 1) + (seconds - next[-1]) / (end - next[-1]);
    return static_cast<Phase>(round_to_int(steps / state_.steps * kWholePhase)) % kWholePhase;
  }

 private:
  const Clip& only_clip(const Node& time) const {
    if (clip_ == nullptr) {
      refuse(time, "state \"{}\" plays a blend, whose length varies; give a share, as in \"40%\"",
             state_.name);
    }
    return *clip_;
  }

  static double number_in(const Node& time, std::string_view text) {
    const Result<std::vector<Token>> tokens = tokenise(text);
    if (!tokens || tokens->size() != 2 || tokens->front().kind != Token::Kind::kNumber) {
      refuse(time, "\"{}\" is not given a time; write seconds as a number, \"40%\" or \"frame 12\"",
             time.key);
    }
    return tokens->front().number;
  }

  double inside(const Node& time, double at, double length, double tolerance,
                std::string_view unit) const {
    if (at < 0 || at > length + tolerance) {
      refuse(time, "\"{}\" is at {:.5g} {}, outside what state \"{}\" plays; use 0 to {:.5g}",
             time.key, at, unit, state_.name, length);
    }
    return at > length - tolerance ? 1 : at / length;
  }

  const GraphState& state_;
  float frame_rate_;  // 0 if the file gives none
  const Clip* clip_;
};

void place_window(const Node& node, const Ruler& ruler, bool loops, Window& window) {
  const std::span<const Node> ends = as_list(node);
  if (ends.size() != 2) {
    refuse(node, "window \"{0}\" needs two times; write it like {0} = [0.2, \"100%\"]", node.key);
  }

  const double begin = ruler.share(ends[0]);
  const double end = ruler.share(ends[1]);
  window.begin = ruler.phase(begin);
  window.end = ruler.phase(end);
  if (loops ? window.begin == window.end && end - begin < 1 : window.begin >= window.end) {
    refuse(node, "window \"{}\" is never open; put its earlier time first", node.key);
  }
}

// A foot lands when its heel or its ball does while the other is off the ground.
void add_landings(const Clip& clip, const Ruler& ruler, std::uint16_t name,
                  std::vector<Marker>& markers) {
  for (std::size_t point = 0; point < clip.contacts.size(); ++point) {
    const std::vector<Interval>& others = clip.contacts[point ^ 1U];
    for (const Interval& contact : clip.contacts[point]) {
      const bool already = std::any_of(others.begin(), others.end(), [&](const Interval& other) {
        const bool earlier =
            point % 2 == 0 ? other.begin < contact.begin : other.begin <= contact.begin;
        return (earlier && other.end >= contact.begin) || other.end - clip.seconds >= contact.begin;
      });
      if (contact.begin > 0 && !already) {
        markers.push_back({name, point < 2 ? Marker::Kind::kLeftFoot : Marker::Kind::kRightFoot,
                           ruler.phase(std::min(contact.begin / clip.seconds, 1.0F))});
      }
    }
  }
}

void add_markers(const Node& time, const Ruler& ruler, std::uint16_t name, GraphState& state) {
  std::vector<Marker>& markers = state.timeline.markers;
  if (time.text == "entry") {
    markers.push_back({name, Marker::Kind::kEntry});
  } else if (time.text != "footfalls") {
    const Phase phase = ruler.phase(ruler.share(time));
    markers.push_back({name, Marker::Kind::kTime, phase});
  } else if (state.steps > 0) {
    for (std::uint32_t step = 0; step < state.steps; ++step) {
      markers.push_back({name, step % 2 == 0 ? Marker::Kind::kLeftFoot : Marker::Kind::kRightFoot,
                         step * kWholePhase / state.steps});
    }
  } else {
    const std::size_t before = markers.size();
    if (ruler.clip() != nullptr) {
      add_landings(*ruler.clip(), ruler, name, markers);
    }
    if (markers.size() == before) {
      refuse(time, "no footfalls are known in what state \"{}\" plays; list the times of \"{}\"",
             state.name, time.key);
    }
  }

  if (markers.size() > kMaxMarkers) {
    refuse(time, "state \"{}\" has more than {} events; remove some", state.name, kMaxMarkers);
  }
}

}  // namespace

void name_windows(const FileDraft& draft, Graph& graph) {
  const std::span<const Node> nodes = draft.top.entries("states");
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    for (const Node& window : state_table(nodes[index]).entries("windows")) {
      graph.states[index].timeline.windows.push_back({interned(window, graph.triggers.windows)});
    }
  }
}

double share_of(const Node& time, const FileDraft& draft, const Character& character,
                const GraphState& state) {
  return Ruler(state, character, frame_rate_of(draft)).share(time);
}

void read_timelines(const FileDraft& draft, Character& character) {
  const float frame_rate = frame_rate_of(draft);
  const std::span<const Node> nodes = draft.top.entries("states");
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const Table table = state_table(nodes[index]);
    const std::span<const Node> windows = table.entries("windows");
    const std::span<const Node> events = table.entries("events");
    if (windows.empty() && events.empty()) {
      continue;
    }

    GraphState& state = character.graph.states[index];
    if (!state.plays) {
      refuse(nodes[index],
             "state \"{}\" plays nothing, so it can have no windows or events; give it \"play\"",
             state.name);
    }
    const Ruler ruler(state, character, frame_rate);
    for (std::size_t window = 0; window < windows.size(); ++window) {
      place_window(windows[window], ruler, state.loops, state.timeline.windows[window]);
    }
    for (const Node& event : events) {
      const std::uint16_t name = interned(event, character.graph.triggers.events);
      for (const Node& time : as_list(event)) {
        add_markers(time, ruler, name, state);
      }
    }
    std::stable_sort(state.timeline.markers.begin(), state.timeline.markers.end(),
                     [](const Marker& a, const Marker& b) { return a.phase < b.phase; });
  }
}

}  // namespace surefoot::character_file
