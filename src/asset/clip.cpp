#include "asset/clip.hpp"

#include <cassert>

#include "math/rotation.hpp"

namespace surefoot {
namespace {

constexpr float kRotationScale = 32767;

// A joint that strays less than this from its first key is stored once.
constexpr float kStillMetres = 2e-5F;

bool translation_changes(std::span<const Transform> keys, std::size_t joint_count,
                         std::size_t joint) {
  for (std::size_t at = joint; at < keys.size(); at += joint_count) {
    if (distance(keys[at].translation, keys[joint].translation) > kStillMetres) {
      return true;
    }
  }
  return false;
}

void set_rotations(Clip& clip, std::size_t joint_count, std::span<const Transform> keys) {
  const std::size_t row = padded_joints(joint_count);
  const std::size_t key_count = keys.size() / joint_count;
  clip.rotations.assign(key_count * 4 * row, 0);

  for (std::size_t joint = 0; joint < row; ++joint) {
    Quat previous;
    for (std::size_t key = 0; key < key_count; ++key) {
      const Quat raw = joint < joint_count ? keys[key * joint_count + joint].rotation : Quat{};
      const Quat q = normalised(dot(raw, previous) < 0 ? -raw : raw);
      previous = q;

      std::size_t at = key * 4 * row + joint;
      for (const float part : {q.x, q.y, q.z, q.w}) {
        clip.rotations[at] = static_cast<std::int16_t>(round_to_int(part * kRotationScale));
        at += row;
      }
    }
  }
}

void set_translations(Clip& clip, std::size_t joint_count, std::span<const Transform> keys) {
  const std::size_t row = padded_joints(joint_count);
  clip.translations.assign(3 * row, 0);
  clip.moving_joints.clear();
  clip.moving_translations.clear();

  for (std::size_t joint = 0; joint < joint_count; ++joint) {
    clip.translations[joint] = keys[joint].translation.x;
    clip.translations[row + joint] = keys[joint].translation.y;
    clip.translations[2 * row + joint] = keys[joint].translation.z;
    if (translation_changes(keys, joint_count, joint)) {
      clip.moving_joints.push_back(static_cast<JointIndex>(joint));
    }
  }

  for (std::size_t first = 0; first < keys.size(); first += joint_count) {
    for (const JointIndex joint : clip.moving_joints) {
      clip.moving_translations.push_back(keys[first + joint].translation);
    }
  }
}

KeyTime clamped_key_time(const Clip& clip, double seconds) {
  const std::size_t spans = clip.key_count() - 1;
  const double keys = std::clamp(seconds / clip.seconds, 0.0, 1.0) * static_cast<double>(spans);
  const std::size_t key = std::min(static_cast<std::size_t>(keys), spans - 1);
  return {key, static_cast<float>(keys - static_cast<double>(key))};
}

RootMotion root_at(const Clip& clip, double seconds) {
  const auto [key, fraction] = clamped_key_time(clip, seconds);
  const RootMotion& before = clip.root[key];
  const RootMotion& after = clip.root[key + 1];
  return {mix(before.translation, after.translation, fraction),
          mix(before.yaw, after.yaw, fraction)};
}

RootMotion root_within_one_pass(const Clip& clip, double from, double to) {
  const RootMotion start = root_at(clip, from);
  const RootMotion end = root_at(clip, to);
  const Vec3 travel = end.translation - start.translation;
  return {start.yaw == 0 ? travel : turned(travel, -start.yaw), end.yaw - start.yaw};
}

double start_of_pass(const Clip& clip, double seconds) {
  return clip.loops ? static_cast<double>(floor_to_int(seconds / clip.seconds)) * clip.seconds : 0;
}

}  // namespace

RootMotion then(const RootMotion& first, const RootMotion& second) {
  return {first.translation + turned(second.translation, first.yaw), first.yaw + second.yaw};
}

void set_keys(Clip& clip, std::size_t joint_count, std::span<const Transform> keys) {
  assert(joint_count > 0 && keys.size() >= 2 * joint_count && keys.size() % joint_count == 0);
  set_rotations(clip, joint_count, keys);
  set_translations(clip, joint_count, keys);
}

Transform key_of(const Clip& clip, std::size_t key, JointIndex joint) {
  const std::size_t row = clip.translations.size() / 3;
  const auto part = [&](std::size_t index) {
    return static_cast<float>(clip.rotations[(key * 4 + index) * row + joint]);
  };
  Transform result{normalised(Quat{part(0), part(1), part(2), part(3)}),
                   {clip.translations[joint], clip.translations[row + joint],
                    clip.translations[2 * row + joint]}};

  const std::size_t moving_count = clip.moving_joints.size();
  for (std::size_t moving = 0; moving < moving_count; ++moving) {
    if (clip.moving_joints[moving] == joint) {
      result.translation = clip.moving_translations[key * moving_count + moving];
    }
  }
  return result;
}

KeyTime key_time(const Clip& clip, double seconds) {
  return clamped_key_time(clip, seconds - start_of_pass(clip, seconds));
}

RootMotion root_between(const Clip& clip, double from, double to) {
  const double pass = start_of_pass(clip, from);
  double left = to - pass;
  RootMotion total = root_within_one_pass(clip, from - pass, left);

  while (clip.loops && left > clip.seconds) {
    left -= clip.seconds;
    total = then(total, root_within_one_pass(clip, 0, left));
  }
  return total;
}

Vec3 mean_velocity(const Clip& clip) {
  return clip.root.back().translation / clip.seconds;
}

}  // namespace surefoot
