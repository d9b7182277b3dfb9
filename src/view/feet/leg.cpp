#include "view/feet/leg.hpp"

namespace surefoot {
namespace {

constexpr float kMostReach = 0.992F;
// A loose foot gives up this share of its easy reach, so its knee unlocks early and by degrees.
constexpr float kLooseReach = 0.1F;
// A leg that is straighter than this, and than its clip, starts to raise its heel.
constexpr float kHeelUpReach = 0.9F;

// A leg folds no shorter than this share of its length, or this share of its animated span.
constexpr float kLeastReach = 0.4F;
constexpr float kMostFold = 0.8F;

// The share of a foot's twist that its knee follows.
constexpr float kKneeTwist = 0.6F;

constexpr float kMaxHeelRaise = 30 * kDegree;
// A heel whose rise shortens the leg by less than this many metres a radian is not worth raising.
constexpr float kLeastLeverage = 0.04F;

// Eases towards the most from the easy reach on, so a knee slows before it is straight.
float soft_reach(float easy, float most, float span) {
  const float room = most - easy;
  const float over = std::max(span - easy, 0.0F) / room;
  return std::min(span, easy) + room * over / std::sqrt(1 + over * over);
}

// The turn about the ball that brings the ankle `shortfall` nearer to the hip.
float heel_raise_for(Vec3 hip, Vec3 ankle, Vec3 ball, Vec3 axis, float shortfall) {
  const float leverage = std::max(dot(cross(axis, ankle - ball), normalised(hip - ankle)), 0.0F);
  const float raise =
      shortfall * leverage / (leverage * leverage + kLeastLeverage * kLeastLeverage);
  return std::min(raise, kMaxHeelRaise);
}

// A held foot that is out of reach goes straight off the ground: it is lifted, never dragged.
Vec3 lifted_within(Vec3 hip, Vec3 ankle, Vec3 normal, float reach) {
  const Vec3 across = along_plane(ankle - hip, normal);
  const float deepest = std::sqrt(std::max(reach * reach - dot(across, across), 0.0F));
  return hip + clamp_length(across + normal * std::max(dot(ankle - hip, normal), -deepest), reach);
}

// Whether no lift would bring it within reach.
bool is_dragged(Vec3 hip, Vec3 ankle, Vec3 normal, float reach) {
  return length(ankle - hip - normal * std::min(dot(ankle - hip, normal), 0.0F)) >= reach;
}

// An ankle that passed close by its hip would flip the knee right round.
Vec3 unfolded(Vec3 hip, Vec3 ankle, Vec3 animated_leg, float least) {
  const Vec3 along = normalised(animated_leg);
  const float shortest = std::min(kMostFold * length(animated_leg), least);
  const float nearness = 1 - smoothstep(distance(hip, ankle) / least - 1);
  return ankle + along * (nearness * std::max(shortest - dot(ankle - hip, along), 0.0F));
}

}  // namespace

Limb limb_of(const Leg& leg, const Transform& to_world, std::span<const Transform> joints) {
  constexpr float kAllButStraight = 0.9995F;
  Limb limb{
      {to_world * joints[leg.hip], to_world * joints[leg.knee], to_world * joints[leg.ankle]}};
  const float straight = full_reach(limb.animated, leg.hinge);
  const float animated = distance(limb.animated.upper.translation, limb.animated.end.translation);
  limb.easy_reach = std::clamp(animated, kEasyReach * straight, kAllButStraight * straight);
  limb.most_reach = std::max(kMostReach * straight, mix(limb.easy_reach, straight, 0.5F));
  return limb;
}

float headroom(Vec3 hip, Vec3 ankle, float reach) {
  const Vec3 level = horizontal(ankle - hip);
  // A foot too far out to the side is past helping by a crouch.
  const float upright = std::max(reach * reach - dot(level, level), reach * reach / 4);
  return ankle.y + std::sqrt(upright) - hip.y;
}

SolvedLeg solve_leg(const Leg& leg, const Limb& limb, const GroundedFoot& foot, float raised) {
  const Vec3 animated_hip = limb.animated.upper.translation;
  const Vec3 animated_leg = limb.animated.end.translation - animated_hip;
  const Vec3 hip = animated_hip + kUp * raised;
  Transform ankle = limb.target;
  if (!foot.is_held()) {
    ankle.translation =
        unfolded(hip, ankle.translation, animated_leg, kLeastReach * limb.most_reach);
  }

  const float span = distance(hip, ankle.translation);
  const float reach =
      soft_reach(limb.easy_reach * (1 - kLooseReach * foot.looseness()), limb.most_reach, span);
  const float heel_down_reach =
      std::min(limb.easy_reach, std::max(length(animated_leg), kHeelUpReach * limb.most_reach));
  const float shortfall =
      span - std::min(reach, soft_reach(heel_down_reach, limb.most_reach, span));
  float raise = 0;
  if (shortfall > 0 && foot.ball_share() > 0) {
    const Vec3 ball = ankle * leg.ball;
    const Vec3 axis = ankle.rotation * sideways_of(leg);
    raise = foot.ball_share() * heel_raise_for(hip, ankle.translation, ball, axis, shortfall);
    const Quat turn = rotation_about(axis, raise);
    ankle = {turn * ankle.rotation, ball + turn * (ankle.translation - ball)};
  }

  const Vec3 normal = normalised(kUp - foot.foothold().gradient);
  FootHold hold;
  if (foot.is_held() && !is_dragged(hip, ankle.translation, normal, reach)) {
    hold = {foot.is_on_ball() ? Grip::kBall : Grip::kHeel, normal, foot.carried()};
  }
  ankle.translation = foot.is_held() ? lifted_within(hip, ankle.translation, normal, reach)
                                     : hip + clamp_length(ankle.translation - hip, reach);

  const Vec3 axis = normalised(-animated_leg, kUp);
  const Quat twist = rotation_about(axis, kKneeTwist * foot.twist() * axis.y);
  const Transform move{twist, hip - twist * animated_hip};
  const TwoBones moved{move * limb.animated.upper, move * limb.animated.middle,
                       move * limb.animated.end};

  SolvedLeg solved{reach_for(moved, leg.hinge, ankle.translation), raise + foot.heel_raise(), hold};
  solved.bones.end.rotation = ankle.rotation;
  return solved;
}

}  // namespace surefoot
