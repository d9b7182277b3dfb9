#include "import/bake/draft.hpp"

namespace surefoot::baking {

std::vector<Run> runs_of(const std::vector<bool>& flags, bool loops) {
  const auto count = static_cast<Key>(flags.size());
  std::vector<Run> runs;
  for (Key key = 0; key < count; ++key) {
    if (flags[key] && key > 0 && flags[key - 1]) {
      runs.back().last = key;
    } else if (flags[key]) {
      runs.push_back({key, key});
    }
  }

  if (loops && runs.size() > 1 && flags.front() && flags.back()) {
    runs.back().last += runs.front().size();
    runs.erase(runs.begin());
  }
  return runs;
}

bool root_moves(const Draft& draft) {
  return length(draft.root.back().translation) > 1e-3F || std::abs(draft.root.back().yaw) > 1e-3F;
}

bool is_whole_loop(const Draft& draft, const Run& run) {
  return draft.loops && run.size() == draft.spans();
}

float seconds_of(const Draft& draft, Key keys) {
  return static_cast<float>(keys) * draft.key_seconds();
}

Transform as_transform(const RootMotion& root) {
  return {rotation_about(kUp, root.yaw), root.translation};
}

Transform root_at(const Draft& draft, Key key) {
  const Key stored = draft.stored(key);
  const Key passes = draft.loops ? (key - stored) / draft.spans() : 0;

  Transform root = as_transform(draft.root[stored]);
  for (Key pass = 0; pass < std::abs(passes); ++pass) {
    const Transform whole = as_transform(draft.root.back());
    root = (passes > 0 ? whole : inverse(whole)) * root;
  }
  return root;
}

Transform model_of(const Figure& figure, const JointTransforms& pose, JointIndex joint) {
  Transform model;
  for (; joint != kNoJoint; joint = figure.skeleton.parents[joint]) {
    model = pose[joint] * model;
  }
  return model;
}

std::vector<Transform> path_of(const Figure& figure, const Draft& draft, JointIndex joint) {
  std::vector<Transform> path;
  path.reserve(draft.poses.size());
  for (const JointTransforms& pose : draft.poses) {
    path.push_back(model_of(figure, pose, joint));
  }
  return path;
}

std::vector<Vec3> ground_velocities(const Draft& draft, const std::vector<Transform>& path,
                                    Vec3 point) {
  // Wide enough to calm a marker's jitter, and well inside a sprinter's stance.
  constexpr float kHalfWindowSeconds = 1.0F / 60;
  const Key reach =
      std::clamp<Key>(round_to_int(kHalfWindowSeconds / draft.key_seconds()), 1, draft.spans());
  const auto ground = [&](Key key) {
    return root_at(draft, key) * (path[draft.stored(key)] * point);
  };

  std::vector<Vec3> velocities;
  for (Key key = 0; key < draft.distinct_keys(); ++key) {
    const Key before = draft.loops ? key - reach : draft.stored(key - reach);
    const Key after = draft.loops ? key + reach : draft.stored(key + reach);
    const float seconds = static_cast<float>(after - before) * draft.key_seconds();
    velocities.push_back((ground(after) - ground(before)) / seconds);
  }
  return velocities;
}

void move_body(const Figure& figure, JointTransforms& pose, const Transform& move) {
  for (std::size_t joint = 0; joint < pose.size(); ++joint) {
    const JointIndex parent = figure.skeleton.parents[joint];
    if (!figure.holds_still[joint] && (parent == kNoJoint || figure.holds_still[parent])) {
      const Transform above = model_of(figure, pose, parent);
      pose[joint] = inverse(above) * (move * (above * pose[joint]));
    }
  }
}

float median(std::vector<float> values) {
  std::stable_sort(values.begin(), values.end());
  return values[values.size() / 2];
}

Vec3 median(const std::vector<Vec3>& values) {
  const auto along = [&](float Vec3::*axis) {
    std::vector<float> parts;
    parts.reserve(values.size());
    for (const Vec3& value : values) {
      parts.push_back(value.*axis);
    }
    return median(std::move(parts));
  };
  return {along(&Vec3::x), along(&Vec3::y), along(&Vec3::z)};
}

}  // namespace surefoot::baking
