#include "import/bake/pin_feet.hpp"

#include "import/bake/ease.hpp"
#include "math/two_bone.hpp"

namespace surefoot::baking {
namespace {

// The time constants with which corrections come and go.
constexpr float kFootFadeSeconds = 0.08F;
constexpr float kPelvisFadeSeconds = 0.1F;

// Near straight, a millimetre of reach swings a knee by centimetres. So a knee keeps this bend, and
// this share of the bend that it was given up to kSafeBend.
constexpr float kLeastBend = 8 * kDegree;
constexpr float kKeptBend = 0.75F;
constexpr float kSafeBend = 45 * kDegree;

// The pelvis is not lowered for a swinging leg that points less steeply down than this sine.
constexpr float kHangingSine = 0.5F;

// One foot while it is being corrected.
struct Foot {
  const Leg& leg;
  const std::vector<bool>& heel_down;
  const std::vector<bool>& ball_down;
  std::vector<Transform> ankle;  // in model space, at each distinct key
};

using VectorBounds = std::array<std::vector<Bounds>, 3>;

VectorBounds no_bounds(const Draft& draft) {
  const std::vector<Bounds> free(draft.distinct_keys());
  return {free, free, free};
}

void hold(VectorBounds& bounds, Key key, Vec3 value) {
  bounds[0][key] = {value.x, value.x};
  bounds[1][key] = {value.y, value.y};
  bounds[2][key] = {value.z, value.z};
}

std::vector<float> ease(const Draft& draft, const std::vector<Bounds>& bounds, float seconds) {
  return ease_within(bounds, seconds / draft.key_seconds(), draft.loops);
}

std::vector<Vec3> ease(const Draft& draft, const VectorBounds& bounds) {
  const std::vector<float> x = ease(draft, bounds[0], kFootFadeSeconds);
  const std::vector<float> y = ease(draft, bounds[1], kFootFadeSeconds);
  const std::vector<float> z = ease(draft, bounds[2], kFootFadeSeconds);

  std::vector<Vec3> eased(x.size());
  for (std::size_t key = 0; key < eased.size(); ++key) {
    eased[key] = {x[key], y[key], z[key]};
  }
  return eased;
}

// On the ground, with the sole level and the heading that the foot has on average through `run`.
Quat flat_rotation(const Draft& draft, const Foot& foot, const Run& run) {
  const Vec3 along = foot.leg.ball - foot.leg.heel;
  Vec3 ahead;
  for (Key key = run.first; key <= run.last; ++key) {
    ahead += root_at(draft, key).rotation * (foot.ankle[draft.stored(key)].rotation * along);
  }
  const Quat level = rotation_between(foot.leg.sole_normal, kUp);
  return rotation_about(kUp, heading(ahead) - heading(level * along)) * level;
}

// A foot with both points down lies flat and does not turn.
void flatten(const Draft& draft, Foot& foot) {
  std::vector<bool> is_flat(foot.ankle.size());
  for (std::size_t key = 0; key < is_flat.size(); ++key) {
    is_flat[key] = foot.heel_down[key] && foot.ball_down[key];
  }

  VectorBounds bounds = no_bounds(draft);
  for (const Run& run : runs_of(is_flat, draft.loops)) {
    const Quat flat = flat_rotation(draft, foot, run);
    for (Key key = run.first; key <= run.last; ++key) {
      const Quat now = root_at(draft, key).rotation * foot.ankle[draft.stored(key)].rotation;
      hold(bounds, draft.stored(key), rotation_vector(inverse(now) * flat));
    }
  }

  const std::vector<Vec3> turns = ease(draft, bounds);
  for (std::size_t key = 0; key < turns.size(); ++key) {
    foot.ankle[key].rotation = foot.ankle[key].rotation * rotation_from_vector(turns[key]);
  }
}

// A foot that stands on one point must not push the other through the floor.
void limit_pitch(const Draft& draft, Foot& foot) {
  const Vec3 along = normalised(foot.leg.ball - foot.leg.heel);
  std::vector<Bounds> bounds(foot.ankle.size());
  for (std::size_t key = 0; key < bounds.size(); ++key) {
    const Vec3 ahead = foot.ankle[key].rotation * along;
    const float to_level = arc_tangent(ahead.y, length(horizontal(ahead)));
    if (foot.heel_down[key]) {
      bounds[key].most = to_level;
    }
    if (foot.ball_down[key]) {
      bounds[key].least = to_level;
    }
  }

  const std::vector<float> dips = ease(draft, bounds, kFootFadeSeconds);
  const Vec3 across = normalised(cross(foot.leg.sole_normal, along));
  for (std::size_t key = 0; key < dips.size(); ++key) {
    foot.ankle[key].rotation = foot.ankle[key].rotation * rotation_about(across, dips[key]);
  }
}

// How far the ankle must shift over the ground at each key of a stance, for the foot to roll from
// point to point without slipping. The print is left where the foot was on average.
std::vector<Vec3> stance_shifts(const Draft& draft, const Foot& foot, const Run& run) {
  const auto ground = [&](Key key, Vec3 point) {
    return root_at(draft, key) * (foot.ankle[draft.stored(key)] * point);
  };
  const auto slip_before = [&](Key key) {
    const bool on_ball = foot.ball_down[draft.stored(key - 1)] && foot.ball_down[draft.stored(key)];
    const Vec3 pivot = on_ball ? foot.leg.ball : foot.leg.heel;
    return horizontal(ground(key, pivot) - ground(key - 1, pivot));
  };

  std::vector<Vec3> shifts(1);
  for (Key key = run.first + 1; key <= run.last; ++key) {
    shifts.push_back(shifts.back() - slip_before(key));
  }

  // A foot that never lifts has to end the loop where it began.
  const bool never_lifts = draft.loops && run.size() == draft.spans();
  const Vec3 creep = never_lifts ? shifts.back() - slip_before(run.last + 1) : Vec3{};
  const auto count = static_cast<float>(shifts.size());
  Vec3 mean;
  for (std::size_t index = 0; index < shifts.size(); ++index) {
    shifts[index] -= creep * (static_cast<float>(index) / count);
    mean += shifts[index] / count;
  }

  for (Vec3& shift : shifts) {
    shift -= mean;
  }
  return shifts;
}

void place(const Draft& draft, Foot& foot, const std::vector<bool>& stance) {
  const auto depth = [&](Key key) {
    return -std::min((foot.ankle[key] * foot.leg.heel).y, (foot.ankle[key] * foot.leg.ball).y);
  };

  VectorBounds bounds = no_bounds(draft);
  for (Key key = 0; key < draft.distinct_keys(); ++key) {
    bounds[1][key].least = depth(key);
  }
  for (const Run& run : runs_of(stance, draft.loops)) {
    const std::vector<Vec3> shifts = stance_shifts(draft, foot, run);
    for (Key key = run.first; key <= run.last; ++key) {
      const Vec3 shift = inverse(root_at(draft, key).rotation) * shifts[key - run.first];
      hold(bounds, draft.stored(key), shift + kUp * depth(draft.stored(key)));
    }
  }

  const std::vector<Vec3> shifts = ease(draft, bounds);
  for (std::size_t key = 0; key < shifts.size(); ++key) {
    foot.ankle[key].translation += shifts[key];
  }
}

std::vector<Transform> pinned_ankle(const Figure& figure, const Draft& draft,
                                    const Contacts& contacts, std::size_t side) {
  const Leg& leg = figure.rig.legs[side];
  Foot foot{leg, contacts[2 * side], contacts[2 * side + 1], path_of(figure, draft, leg.ankle)};
  foot.ankle.resize(draft.distinct_keys());

  flatten(draft, foot);
  limit_pitch(draft, foot);
  place(draft, foot, stance_of(contacts, side));
  return foot.ankle;
}

TwoBones bones_of(const Figure& figure, const JointTransforms& pose, const Leg& leg) {
  return {model_of(figure, pose, leg.hip), model_of(figure, pose, leg.knee),
          model_of(figure, pose, leg.ankle)};
}

// From hip to ankle, with the knee as straight as it may be made.
float safe_reach(const TwoBones& limb, Vec3 hinge) {
  const float given = bend_of(limb, hinge);
  const float least = std::max(kLeastBend, kKeptBend * std::min(std::abs(given), kSafeBend));
  const Quat flex = rotation_about(limb.upper.rotation * hinge, least - given);
  return length(limb.middle.translation - limb.upper.translation +
                flex * (limb.end.translation - limb.middle.translation));
}

// How far the hip must sink for the ankle to reach `target`, or none if sinking would not help.
std::optional<float> drop_to_reach(const TwoBones& limb, Vec3 hinge, Vec3 target) {
  const float reach = safe_reach(limb, hinge);
  const Vec3 leg = target - limb.upper.translation;
  const float height_squared = reach * reach - dot(horizontal(leg), horizontal(leg));
  if (-leg.y < kHangingSine * reach || height_squared < 0) {
    return std::nullopt;
  }
  return -leg.y - std::sqrt(height_squared);
}

void bend_leg(const Figure& figure, JointTransforms& pose, const Leg& leg,
              const Transform& target) {
  const TwoBones limb = bones_of(figure, pose, leg);
  const Vec3 hip = limb.upper.translation;
  const Vec3 reachable = hip + clamp_length(target.translation - hip, safe_reach(limb, leg.hinge));
  const TwoBones solved = reach_for(limb, leg.hinge, reachable);

  const auto turn_to = [&](JointIndex joint, Quat rotation) {
    const Quat above = model_of(figure, pose, figure.skeleton.parents[joint]).rotation;
    pose[joint].rotation = normalised(inverse(above) * rotation);
  };
  turn_to(leg.hip, solved.upper.rotation);
  turn_to(leg.knee, solved.middle.rotation);
  turn_to(leg.ankle, target.rotation);
}

}  // namespace

void pin_feet(const Figure& figure, Draft& draft, const Contacts& contacts) {
  std::array<std::vector<Transform>, kLegCount> ankles;
  std::vector<Bounds> drop_bounds(draft.distinct_keys());
  for (std::size_t side = 0; side < kLegCount; ++side) {
    const Leg& leg = figure.rig.legs[side];
    ankles[side] = pinned_ankle(figure, draft, contacts, side);
    for (Key key = 0; key < draft.distinct_keys(); ++key) {
      const TwoBones limb = bones_of(figure, draft.poses[key], leg);
      if (const auto drop = drop_to_reach(limb, leg.hinge, ankles[side][key].translation)) {
        drop_bounds[key].least = std::max(drop_bounds[key].least, *drop);
      }
    }
  }

  const std::vector<float> drops = ease(draft, drop_bounds, kPelvisFadeSeconds);
  for (Key key = 0; key < draft.distinct_keys(); ++key) {
    move_body(figure, draft.poses[key], {{}, kUp * -drops[key]});
    for (std::size_t side = 0; side < kLegCount; ++side) {
      bend_leg(figure, draft.poses[key], figure.rig.legs[side], ankles[side][key]);
    }
  }

  if (draft.loops) {
    draft.poses.back() = draft.poses.front();
  }
}

}  // namespace surefoot::baking
