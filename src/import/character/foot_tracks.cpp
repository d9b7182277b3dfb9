#include "import/character/foot_tracks.hpp"

#include <algorithm>

#include "math/rotation.hpp"

namespace surefoot::character_file {
namespace {

// A foot that is up for less than this has only shifted its weight.
constexpr float kShortestSwingSeconds = 0.1F;

Vec3 joint_place(const Character& character, const Clip& clip, std::size_t key, JointIndex joint) {
  Vec3 place;
  for (; joint != kNoJoint; joint = character.skeleton.parents[joint]) {
    place = key_of(clip, key, joint) * place;
  }
  return place;
}

// The mean over the spans on each side of the key, of those that the clip has.
Vec3 ankle_velocity(const Clip& clip, const FootTrack& track, std::size_t key, std::size_t leg) {
  const std::size_t spans = clip.key_count() - 1;
  Vec3 sum;
  float count = 0;
  const auto add_span = [&](std::size_t from, std::size_t frame) {
    const auto on_ground = [&](std::size_t at) {
      return clip.root[at].translation + turned(track.keys[at].places[leg], clip.root[at].yaw);
    };
    sum += turned(on_ground(from + 1) - on_ground(from), -clip.root[frame].yaw);
    ++count;
  };

  if (key > 0 || clip.loops) {
    const std::size_t to = key > 0 ? key : spans;
    add_span(to - 1, to);
  }
  if (key < spans || clip.loops) {
    add_span(key % spans, key % spans);
  }
  return sum * (static_cast<float>(spans) / (count * clip.seconds));
}

// The first step runs from the clip's start and the last to its end, but neither faster than the
// step beside it, since a cut may fall in the middle of one.
float strides_at(const std::vector<Footfall>& falls, float clip_seconds, float seconds) {
  if (falls.empty()) {
    return 0;
  }

  const std::size_t last = falls.size() - 1;
  const auto step_seconds = [&](std::size_t to) {
    return last == 0 ? 0 : falls[to].seconds - falls[to - 1].seconds;
  };
  float strides = falls.front().leg == 0 ? 1 : 1.5F;
  if (seconds < falls.front().seconds) {
    const float span = std::max(falls.front().seconds, step_seconds(1));
    return strides - (falls.front().seconds - seconds) / span / 2;
  }

  for (std::size_t next = 1; next <= last; ++next) {
    const float gain = falls[next].leg == falls[next - 1].leg ? 1 : 0.5F;
    if (seconds < falls[next].seconds) {
      return strides + gain * (seconds - falls[next - 1].seconds) / step_seconds(next);
    }
    strides += gain;
  }

  // The other foot never lands, so the count stops short of saying that it has.
  constexpr float kUnfinishedStep = 0.499F;
  const float span = std::max(clip_seconds - falls.back().seconds, step_seconds(last));
  return span > 0 ? strides + std::min((seconds - falls.back().seconds) / span / 2, kUnfinishedStep)
                  : strides;
}

}  // namespace

std::vector<Footfall> footfalls_of(const Clip& clip) {
  std::vector<Footfall> falls;
  for (std::size_t leg = 0; leg < kLegCount; ++leg) {
    std::vector<Interval> down = clip.contacts[2 * leg];
    down.insert(down.end(), clip.contacts[2 * leg + 1].begin(), clip.contacts[2 * leg + 1].end());
    std::stable_sort(down.begin(), down.end(),
                     [](const Interval& a, const Interval& b) { return a.begin < b.begin; });

    float lifted = -kShortestSwingSeconds;
    for (const Interval& interval : down) {
      if (interval.begin - lifted > kShortestSwingSeconds) {
        falls.push_back({interval.begin, leg});
      }
      lifted = std::max(lifted, interval.end);
    }
  }

  std::stable_sort(falls.begin(), falls.end(),
                   [](const Footfall& a, const Footfall& b) { return a.seconds < b.seconds; });
  return falls;
}

FootTrack track_feet(const Character& character, std::uint16_t clip_index) {
  const Clip& clip = character.clips[clip_index];
  const std::vector<Footfall> falls = clip.loops ? std::vector<Footfall>{} : footfalls_of(clip);
  const float key_seconds = clip.seconds / static_cast<float>(clip.key_count() - 1);

  FootTrack track{clip_index, std::vector<FootKey>(clip.key_count())};
  for (std::size_t key = 0; key < clip.key_count(); ++key) {
    track.keys[key].strides =
        strides_at(falls, clip.seconds, static_cast<float>(key) * key_seconds);
    for (std::size_t leg = 0; leg < kLegCount; ++leg) {
      track.keys[key].places[leg] =
          joint_place(character, clip, key, character.rig.legs[leg].ankle);
    }
  }
  for (std::size_t key = 0; key < clip.key_count(); ++key) {
    for (std::size_t leg = 0; leg < kLegCount; ++leg) {
      track.keys[key].velocities[leg] = ankle_velocity(clip, track, key, leg);
    }
  }
  return track;
}

}  // namespace surefoot::character_file
