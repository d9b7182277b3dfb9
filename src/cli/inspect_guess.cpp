#include "cli/inspect_guess.hpp"

#include <algorithm>
#include <limits>

#include "import/read/text.hpp"

namespace surefoot {
namespace {

// An authored loop closes far better than this, and no captured take does by chance.
constexpr float kLoopTolerance = 3 * kDegree;

constexpr int kPosesToJudgeUp = 16;
// How near to zero the lowest joint must be, on average, as a share of the body's height.
constexpr float kFloorShare = 0.25F;

bool name_holds(const SourceClip& clip, std::string_view word) {
  return lower_case(clip.name).find(word) != std::string::npos;
}

bool is_named_as_loop(const SourceClip& clip) {
  return name_holds(clip, "loop") || name_holds(clip, "cycle");
}

bool is_turned_alike(const SourceTransform& a, const SourceTransform& b) {
  return length(rotation_vector(inverse(a.rotation) * b.rotation)) < kLoopTolerance;
}

bool is_placed_alike(const SourceTransform& a, const SourceTransform& b) {
  return distance(a.translation, b.translation) <= kLoopTolerance * length(a.translation);
}

// A gait may travel, but a clip that only slides from one place to another is no loop.
bool ends_match(const Source& source, const SourceClip& clip) {
  const std::vector<SourceTransform> first = sample_local(source, clip, 0);
  const auto matches = [&](float seconds, auto alike) {
    const std::vector<SourceTransform> later = sample_local(source, clip, seconds);
    return std::equal(first.begin(), first.end(), later.begin(), alike);
  };
  return clip.seconds > 0 && matches(clip.seconds, is_turned_alike) &&
         (matches(clip.seconds, is_placed_alike) || !matches(clip.seconds / 3, is_turned_alike));
}

// Along one axis, summed over several poses.
struct Reach {
  float lowest = 0;  // as a distance from zero
  float height = 0;
};

Reach reach_along(const Source& source, const SourceClip& clip, Vec3 axis) {
  Reach reach;
  for (int pose = 0; pose < kPosesToJudgeUp; ++pose) {
    const float seconds = clip.seconds * static_cast<float>(pose) / kPosesToJudgeUp;
    float least = std::numeric_limits<float>::max();
    float most = -least;
    for (const Affine& joint : sample_world(source, clip, seconds)) {
      least = std::min(least, dot(joint.origin, axis));
      most = std::max(most, dot(joint.origin, axis));
    }
    reach.lowest += std::abs(least);
    reach.height += most - least;
  }
  return reach;
}

}  // namespace

// Where an author marks the loops by name, the rest are one-shots even if their ends match, but
// for idles.
std::vector<bool> guess_loops(const Source& source) {
  const bool marked = std::any_of(source.clips.begin(), source.clips.end(), is_named_as_loop);

  std::vector<bool> loops;
  loops.reserve(source.clips.size());
  for (const SourceClip& clip : source.clips) {
    const bool may_loop = !marked || name_holds(clip, "idle");
    loops.push_back(is_named_as_loop(clip) || (may_loop && ends_match(source, clip)));
  }
  return loops;
}

Vec3 guess_up(const Source& source) {
  if (source.metres_per_unit || source.clips.empty()) {
    return kUp;
  }

  const Reach y = reach_along(source, source.clips.front(), kUp);
  const Reach z = reach_along(source, source.clips.front(), kForward);
  return z.height > y.height && z.lowest < kFloorShare * z.height ? kForward : kUp;
}

}  // namespace surefoot
