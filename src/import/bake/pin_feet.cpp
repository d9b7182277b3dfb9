#include "import/bake/pin_feet.hpp"

#include "import/bake/bend_legs.hpp"
#include "import/bake/ease.hpp"

namespace surefoot::baking {
namespace {

// The time constant with which a foot's corrections come and go.
constexpr float kFootFadeSeconds = 0.05F;

// One foot while it is being corrected.
struct Foot {
  const Leg& leg;
  const std::vector<bool>& heel_down;
  const std::vector<bool>& ball_down;
  std::vector<Transform> ankle;  // in model space, at each distinct key
  std::vector<float> bend;       // of the knee, likewise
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
// point to point without slipping. The print is left where the foot was on average, counting
// most the keys at which the knee is straightest and has the least to give.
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
  Vec3 sum;
  float total = 0;
  for (Key index = 0; index < run.size(); ++index) {
    shifts[index] -= creep * (static_cast<float>(index) / count);
    const float bend = std::max(foot.bend[draft.stored(run.first + index)], kLeastBend);
    sum += shifts[index] / (bend * bend);
    total += 1 / (bend * bend);
  }

  for (Vec3& shift : shifts) {
    shift -= sum / total;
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
  for (const JointTransforms& pose : draft.poses) {
    foot.bend.push_back(bend_of(bones_of(figure, pose, leg), leg.hinge));
  }

  flatten(draft, foot);
  limit_pitch(draft, foot);
  place(draft, foot, stance_of(contacts, side));
  return foot.ankle;
}

}  // namespace

void pin_feet(const Figure& figure, Draft& draft, const Contacts& contacts) {
  const Ankles ankles{pinned_ankle(figure, draft, contacts, 0),
                      pinned_ankle(figure, draft, contacts, 1)};
  bend_legs(figure, draft, contacts, ankles);
}

}  // namespace surefoot::baking
