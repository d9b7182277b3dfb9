#include "import/bake/bend_legs.hpp"

#include "import/bake/ease.hpp"

namespace surefoot::baking {
namespace {

// The time constants with which corrections come and go.
constexpr float kKneeFadeSeconds = 0.05F;
constexpr float kPelvisFadeSeconds = 0.1F;

// Near straight, a millimetre of reach swings a knee by centimetres. So a planted leg keeps a least
// bend, more the farther its foot is moved, and most of the bend that it was given. Past kSafeBend
// none of this matters.
constexpr float kBendPerMetre = 500 * kDegree;
constexpr float kKeptBend = 0.75F;
constexpr float kSafeBend = 32 * kDegree;

// Lowering the pelvis does not help a leg that points less steeply down than this sine.
constexpr float kHangingSine = 0.3F;

// From hip to ankle, with the knee at `bend`.
float reach_at(const TwoBones& limb, Vec3 hinge, float bend) {
  const Quat flex = rotation_about(limb.upper.rotation * hinge, bend - bend_of(limb, hinge));
  return length(limb.middle.translation - limb.upper.translation +
                flex * (limb.end.translation - limb.middle.translation));
}

float bend_to_reach(const TwoBones& limb, Vec3 hinge, Vec3 target) {
  return bend_of(reach_for(limb, hinge, target), hinge);
}

float least_bend(const TwoBones& limb, Vec3 hinge, Vec3 target) {
  const float margin = kLeastBend + kBendPerMetre * distance(limb.end.translation, target);
  return std::min(kSafeBend, std::max(margin, kKeptBend * bend_of(limb, hinge)));
}

// How far the hip must sink for the ankle to reach `target`, or none if sinking would not help.
std::optional<float> drop_to_reach(const TwoBones& limb, Vec3 hinge, Vec3 target) {
  const float reach = reach_at(limb, hinge, least_bend(limb, hinge, target));
  const Vec3 leg = target - limb.upper.translation;
  const float height_squared = reach * reach - dot(horizontal(leg), horizontal(leg));
  if (-leg.y < kHangingSine * reach || height_squared < 0) {
    return std::nullopt;
  }
  return -leg.y - std::sqrt(height_squared);
}

// The least that a swinging knee can bend, with its ankle on the line from the hip through
// `ankle`, before the foot meets the floor.
float bend_to_clear_floor(const Leg& leg, const TwoBones& limb, const Transform& ankle) {
  const Vec3 outward = normalised(ankle.translation - limb.upper.translation);
  if (-outward.y < kHangingSine) {
    return 0;
  }
  const float clearance = std::min((ankle * leg.heel).y, (ankle * leg.ball).y);
  return bend_to_reach(limb, leg.hinge, ankle.translation + outward * (clearance / -outward.y));
}

// In the air it is the knee's correction that fades, and the foot moves along the leg to suit: a
// foot's path that is smooth in itself can still snap a knee that is nearly straight.
void ease_knee(const Figure& figure, const Draft& draft, const Leg& leg,
               const std::vector<bool>& stance, std::vector<Transform>& ankle) {
  std::vector<TwoBones> limbs;
  std::vector<Bounds> bounds;
  for (Key key = 0; key < draft.distinct_keys(); ++key) {
    const TwoBones& limb = limbs.emplace_back(bones_of(figure, draft.poses[key], leg));
    const float given = bend_of(limb, leg.hinge);
    if (stance[key]) {
      const float change = bend_to_reach(limb, leg.hinge, ankle[key].translation) - given;
      bounds.push_back({change, change});
    } else {
      const float least = std::max(kLeastBend, bend_to_clear_floor(leg, limb, ankle[key]));
      bounds.push_back({least - given});
    }
  }

  const std::vector<float> changes = ease(draft, bounds, kKneeFadeSeconds);
  for (std::size_t key = 0; key < changes.size(); ++key) {
    const TwoBones& limb = limbs[key];
    const float reach = reach_at(limb, leg.hinge, bend_of(limb, leg.hinge) + changes[key]);
    const Vec3 hip = limb.upper.translation;
    ankle[key].translation = hip + normalised(ankle[key].translation - hip) * reach;
  }
}

void bend_leg(const Figure& figure, JointTransforms& pose, const Leg& leg, const Transform& ankle) {
  const TwoBones solved = reach_for(bones_of(figure, pose, leg), leg.hinge, ankle.translation);

  const auto turn_to = [&](JointIndex joint, Quat rotation) {
    const Quat above = model_of(figure, pose, figure.skeleton.parents[joint]).rotation;
    pose[joint].rotation = normalised(inverse(above) * rotation);
  };
  turn_to(leg.hip, solved.upper.rotation);
  turn_to(leg.knee, solved.middle.rotation);
  turn_to(leg.ankle, ankle.rotation);
}

void lower_pelvis(const Figure& figure, Draft& draft, const Contacts& contacts,
                  const Ankles& ankles) {
  std::vector<Bounds> bounds(draft.distinct_keys());
  for (std::size_t side = 0; side < kLegCount; ++side) {
    const Leg& leg = figure.rig.legs[side];
    const std::vector<bool> stance = stance_of(contacts, side);
    for (Key key = 0; key < draft.distinct_keys(); ++key) {
      const TwoBones limb = bones_of(figure, draft.poses[key], leg);
      const std::optional<float> drop =
          drop_to_reach(limb, leg.hinge, ankles[side][key].translation);
      if (drop && stance[key]) {
        bounds[key].least = std::max(bounds[key].least, *drop);
      }
    }
  }

  const std::vector<float> drops = ease(draft, bounds, kPelvisFadeSeconds);
  for (Key key = 0; key < draft.distinct_keys(); ++key) {
    move_body(figure, draft.poses[key], {{}, kUp * -drops[key]});
  }
}

}  // namespace

TwoBones bones_of(const Figure& figure, const JointTransforms& pose, const Leg& leg) {
  return {model_of(figure, pose, leg.hip), model_of(figure, pose, leg.knee),
          model_of(figure, pose, leg.ankle)};
}

void bend_legs(const Figure& figure, Draft& draft, const Contacts& contacts, Ankles ankles) {
  lower_pelvis(figure, draft, contacts, ankles);

  for (std::size_t side = 0; side < kLegCount; ++side) {
    const Leg& leg = figure.rig.legs[side];
    ease_knee(figure, draft, leg, stance_of(contacts, side), ankles[side]);
    for (Key key = 0; key < draft.distinct_keys(); ++key) {
      bend_leg(figure, draft.poses[key], leg, ankles[side][key]);
    }
  }

  if (draft.loops) {
    draft.poses.back() = draft.poses.front();
  }
}

}  // namespace surefoot::baking
