#include <algorithm>

#include "import/character/motions.hpp"

namespace surefoot::character_file {
namespace {

constexpr std::size_t kMaxBlends = 256;
// The step searches a blend's triangles on every tick.
constexpr std::size_t kMaxPoints = 64;
constexpr Range kCoordinates{-1e6, 1e6};

std::vector<std::uint8_t> read_axes(const Node& by, const Names& parameters) {
  const std::span<const Node> items = as_list(by);
  if (items.empty() || items.size() > 2) {
    refuse(by, "\"by\" names {} parameters; give one or two, and nest blends for more",
           items.size());
  }

  std::vector<std::uint8_t> axes;
  for (const Node& item : items) {
    axes.push_back(static_cast<std::uint8_t>(as_index(item, "parameter", parameters)));
  }
  if (axes.size() == 2 && axes[0] == axes[1]) {
    refuse(by, "\"by\" names \"{}\" twice; give two different parameters", items[0].text);
  }
  return axes;
}

std::array<float, 2> read_position(const Node& at, std::size_t axis_count) {
  const std::span<const Node> items = as_list(at);
  if (items.size() != axis_count) {
    refuse(at, "\"at\" needs a number for each parameter of \"by\"; write it like at = {}",
           axis_count == 1 ? "1.5" : "[0, 1.5]");
  }
  return {as_number(items[0], kCoordinates),
          axis_count == 2 ? as_number(items[1], kCoordinates) : 0};
}

MotionDraft read_blend(const Node& node, const Names& motions, std::size_t clip_count,
                       const Names& parameters) {
  const Table table(node, fmt::format("blend \"{}\"", node.key), {"by", "points"});
  MotionDraft blend{&node, read_axes(table.require("by", "\"pace\""), parameters)};

  const Node& points = table.require("points", R"([{ play = "walk" }, { play = "run" }])");
  check_count(as_list(points), kMaxPoints, "points in the blend");
  for (const Node& item : as_list(points)) {
    const Table point(item, fmt::format("a point of blend \"{}\"", node.key), {"play", "at"});
    const std::size_t motion =
        as_index(point.require("play", "\"walk\""), "clip or blend", motions);

    PointDraft draft{&item, static_cast<MotionIndex>(motion)};
    if (const Node* at = point.find("at")) {
      draft.at = read_position(*at, blend.parameters.size());
    } else if (motion >= clip_count) {
      refuse(item, "\"{}\" is a blend, with no one velocity to stand at; give the point an \"at\"",
             motions[motion]);
    }
    blend.points.push_back(draft);
  }

  if (blend.points.size() <= blend.parameters.size()) {
    refuse(points, "blend \"{}\" needs at least {} points, and has {}; add more", node.key,
           blend.parameters.size() + 1, blend.points.size());
  }
  return blend;
}

void take_in_points(MotionDrafts& drafts, MotionDraft& blend) {
  const MotionIndex first = blend.points.front().motion;
  blend.loops = drafts.motions[first].loops;
  for (const std::uint8_t parameter : blend.parameters) {
    blend.parameter_mask |= static_cast<std::uint8_t>(1U << parameter);
  }

  for (const PointDraft& point : blend.points) {
    const MotionDraft& played = drafts.motions[point.motion];
    blend.parameter_mask |= played.parameter_mask;
    if (played.loops != blend.loops) {
      refuse(*point.node,
             "blend \"{}\" mixes the loop \"{}\" with the one-shot \"{}\"; set loop = true on all "
             "of its clips or on none",
             blend.node->key, drafts.names[blend.loops ? first : point.motion],
             drafts.names[blend.loops ? point.motion : first]);
    }
  }
}

// `path` holds the blends that lead to this one.
void resolve(MotionDrafts& drafts, MotionIndex index, std::vector<MotionIndex>& path) {
  const std::vector<MotionIndex>& done = drafts.inner_first;
  if (std::find(done.begin(), done.end(), index) != done.end()) {
    return;
  }

  path.push_back(index);
  for (const PointDraft& point : drafts.motions[index].points) {
    std::string cycle;
    for (auto at = std::find(path.begin(), path.end(), point.motion); at != path.end(); ++at) {
      cycle += fmt::format("{} -> ", drafts.names[*at]);
    }
    if (!cycle.empty()) {
      refuse(*point.node, "blend \"{0}\" plays itself ({1}{0}); play something else here",
             drafts.names[point.motion], cycle);
    }
    resolve(drafts, point.motion, path);
  }
  path.pop_back();

  take_in_points(drafts, drafts.motions[index]);
  drafts.inner_first.push_back(index);
}

}  // namespace

MotionDrafts read_motions(const Table& top, std::span<const ClipRecipe> clips,
                          const Names& parameters) {
  MotionDrafts drafts;
  for (const Node& node : top.entries("clips")) {
    const auto index = static_cast<MotionIndex>(drafts.motions.size());
    drafts.names.emplace_back(node.key);
    drafts.motions.push_back({.node = &node, .loops = clips[index].loops});
    drafts.inner_first.push_back(index);
  }

  const std::span<const Node> blends = top.entries("blends");
  check_count(blends, kMaxBlends, "blends");
  for (const Node& node : blends) {
    if (index_of(node.key, drafts.names)) {
      refuse(node, "\"{}\" names both a clip and a blend; rename one", node.key);
    }
    drafts.names.emplace_back(node.key);
  }
  for (const Node& node : blends) {
    drafts.motions.push_back(read_blend(node, drafts.names, clips.size(), parameters));
  }

  std::vector<MotionIndex> path;
  for (std::size_t index = clips.size(); index < drafts.motions.size(); ++index) {
    resolve(drafts, static_cast<MotionIndex>(index), path);
  }
  return drafts;
}

}  // namespace surefoot::character_file
