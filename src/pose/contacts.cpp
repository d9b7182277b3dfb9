#include "pose/contacts.hpp"

#include <algorithm>

#include "math/scalar.hpp"
#include "step/records.hpp"

namespace surefoot {
namespace {

// With less of a walk than this, its steps are a few centimetres long.
constexpr float kLeastStepping = 0.05F;

using MarkWeights = std::array<float, kContactPoints>;

bool is_marked(const Clip& clip, std::size_t point, float time) {
  const std::vector<Interval>& intervals = clip.contacts[point];
  return std::any_of(intervals.begin(), intervals.end(), [&](const Interval& interval) {
    return (time >= interval.begin && time <= interval.end) ||
           (clip.loops && time + clip.seconds <= interval.end);
  });
}

MarkWeights marks_of(const Character& character, const Playback& playback) {
  const Blend blend(character, playback);
  const SteppingWeights weights(blend);
  MarkWeights marks{};
  for (const ClipWeight& entry : blend.clips()) {
    const float time = within_clip(*entry.clip, blend.time_in(*entry.clip, playback));
    for (std::size_t point = 0; point < marks.size(); ++point) {
      marks[point] += is_marked(*entry.clip, point, time) ? weights.of(entry) : 0;
    }
  }
  return marks;
}

}  // namespace

SteppingWeights::SteppingWeights(const Blend& blend) {
  for (const ClipWeight& entry : blend.clips()) {
    stepping_ += entry.clip->plants.empty() ? 0 : entry.weight;
  }
}

float SteppingWeights::of(const ClipWeight& entry) const {
  const bool steps = !entry.clip->plants.empty();
  if (stepping_ < kLeastStepping) {
    return steps ? 0 : entry.weight / (1 - stepping_);
  }
  return steps ? entry.weight / stepping_ : 0;
}

float within_clip(const Clip& clip, double seconds) {
  const auto [key, fraction] = key_time(clip, seconds);
  return (static_cast<float>(key) + fraction) / static_cast<float>(clip.key_count() - 1) *
         clip.seconds;
}

std::uint8_t marked_contacts(const Character& character, const Instant& instant, int tick_rate) {
  MarkWeights marks = marks_of(character, instant.playback);
  for (std::size_t index = instant.live_count; index-- > 0;) {
    const LiveRecord& live = instant.live[index];
    const float left =
        offset_left(blend_fraction(character.graph, live.record, live.age, tick_rate));
    const MarkWeights source =
        marks_of(character, thaw(character.graph, live.record, live.clock, tick_rate).from);
    for (std::size_t point = 0; point < marks.size(); ++point) {
      marks[point] = mix(marks[point], source[point], left);
    }
  }

  unsigned bits = 0;
  for (std::size_t point = 0; point < marks.size(); ++point) {
    bits |= marks[point] > 0.5F ? 1U << point : 0;
  }
  return static_cast<std::uint8_t>(bits);
}

}  // namespace surefoot
