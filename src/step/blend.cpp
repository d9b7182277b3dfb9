#include "step/blend.hpp"

#include <cassert>

#include "math/vector.hpp"
#include "step/blend_space.hpp"

namespace surefoot {
namespace {

// A clip with less weight moves no joint by a tenth of a millimetre, and is not worth sampling.
constexpr float kFaintWeight = 5e-5F;

// When a segment begins: at a foot plant, or at the start of a clip that has none.
double segment_start(const Clip& clip, std::int64_t segment) {
  if (clip.plants.empty()) {
    return static_cast<double>(segment) * clip.seconds;
  }

  const auto count = static_cast<std::int64_t>(clip.plants.size());
  const std::int64_t plant = (segment % count + count) % count;
  const std::int64_t loops = (segment - plant) / count;
  return clip.plants[plant] + static_cast<double>(loops) * clip.seconds;
}

float mean_segment_seconds(const Clip& clip) {
  return clip.plants.empty() ? clip.seconds : clip.seconds / static_cast<float>(clip.plants.size());
}

}  // namespace

Playback playback_of(const Character& character, const State& state, int tick_rate) {
  const Graph& graph = character.graph;
  const Phase phase = graph.states[state.state].loops ? state.phase % kWholePhase : state.phase;

  Playback playback{state.state, static_cast<double>(phase) / kWholePhase,
                    static_cast<double>(state.clock) / tick_rate};
  for (std::size_t index = 0; index < graph.parameters.size(); ++index) {
    playback.parameters[index] =
        static_cast<float>(state.parameters[index]) * graph.parameters[index].unit();
  }
  return playback;
}

Blend::Blend(const Character& character, const Playback& playback)
    : state_(&character.graph.states[playback.state]) {
  gather(character, playback, state_->motion, 1);
  if (count_ == 1) {
    clips_[0].weight = 1;
    return;
  }

  float total = 0;
  for (const ClipWeight& entry : clips()) {
    total += entry.weight;
  }
  for (std::size_t index = 0; index < count_; ++index) {
    clips_[index].weight /= total;
  }
  make_speed_linear();
}

void Blend::gather(const Character& character, const Playback& playback, MotionIndex index,
                   float weight) {
  const Motion& motion = character.graph.motions[index];
  if (motion.kind == Motion::Kind::kClip) {
    add(character.clips[motion.clip], weight);
    return;
  }

  const float x = playback.parameters[motion.parameters[0]];
  const PointWeights around =
      motion.kind == Motion::Kind::kLine
          ? weigh_line(motion, x)
          : weigh_plane(motion, x, playback.parameters[motion.parameters[1]]);
  for (std::size_t corner = 0; corner < around.points.size(); ++corner) {
    const float share = weight * around.weights[corner];
    if (share > kFaintWeight) {
      gather(character, playback, motion.points[around.points[corner]].motion, share);
    }
  }
}

// Keeps the clips in the character's order, so that sums do not depend on how blends list them.
void Blend::add(const Clip& clip, float weight) {
  std::size_t at = 0;
  while (at < count_ && clips_[at].clip < &clip) {
    ++at;
  }
  if (at < count_ && clips_[at].clip == &clip) {
    clips_[at].weight += weight;
    return;
  }

  assert(count_ < clips_.size());
  for (std::size_t later = count_++; later > at; --later) {
    clips_[later] = clips_[later - 1];
  }
  clips_[at] = {&clip, weight};
}

// Stride and duration both blend, so the speed, their ratio, would lean towards the slower cadence
// and the character would not go where the stick points. Weighting by cadence undoes that.
void Blend::make_speed_linear() {
  float share = 0;
  float cadence = 0;
  bool travels = false;
  for (const ClipWeight& entry : clips()) {
    if (shares_phase(*entry.clip)) {
      share += entry.weight;
      cadence += entry.weight / mean_segment_seconds(*entry.clip);
      const Vec3 travel = entry.clip->root.back().translation;
      travels = travels || dot(travel, travel) > 0;
    }
  }
  if (!state_->loops || !travels) {
    return;
  }

  for (std::size_t index = 0; index < count_; ++index) {
    ClipWeight& entry = clips_[index];
    if (shares_phase(*entry.clip)) {
      entry.weight *= share / (cadence * mean_segment_seconds(*entry.clip));
    }
  }
}

double Blend::segments_a_second(std::int64_t segment) const {
  double share = 0;
  double seconds = 0;
  for (const ClipWeight& entry : clips()) {
    if (shares_phase(*entry.clip)) {
      share += entry.weight;
      seconds += entry.weight *
                 (segment_start(*entry.clip, segment + 1) - segment_start(*entry.clip, segment));
    }
  }
  return seconds > 0 ? state_->rate * share / seconds : 0;
}

double Blend::pace(double passes) const {
  return segments_a_second(floor_to_int(passes * segments())) / segments();
}

Playback Blend::advanced(const Playback& playback, double seconds) const {
  double at = playback.passes * segments();
  double left = seconds;

  // A limp's two steps differ in length, so each is crossed at its own rate.
  while (true) {
    const std::int64_t segment = floor_to_int(at);
    const double rate = segments_a_second(segment);
    const double to_next = static_cast<double>(segment + 1) - at;
    if (state_->steps == 0 || left * rate <= to_next) {
      at += left * rate;
      break;
    }
    at = static_cast<double>(segment + 1);
    left -= to_next / rate;
  }

  Playback later = playback;
  later.clock += seconds;
  later.passes = state_->loops ? at / segments() : std::clamp(at, 0.0, 1.0);
  return later;
}

double Blend::time_in(const Clip& clip, const Playback& playback) const {
  if (!shares_phase(clip)) {
    return playback.clock * state_->rate;
  }

  const double at = playback.passes * segments();
  const std::int64_t segment = floor_to_int(at);
  const double start = segment_start(clip, segment);
  return start + (segment_start(clip, segment + 1) - start) * (at - static_cast<double>(segment));
}

}  // namespace surefoot
