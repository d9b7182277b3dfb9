// Gets an ankle to its target, or as near as a leg can come with no snap of the knee.
#pragma once

#include <span>

#include "evidence/events.hpp"
#include "math/two_bone.hpp"
#include "view/feet/foot.hpp"

namespace surefoot {

// A share of a straight leg. Near straight, a millimetre at the ankle is a centimetre at the knee.
inline constexpr float kEasyReach = 0.955F;

// A leg for one frame, on the world's axes.
struct Limb {
  TwoBones animated;
  Transform target;
  // Distances from hip to ankle: up to the first it goes freely, and it never passes the other.
  float easy_reach = 0;
  float most_reach = 0;
  StepCue cue;
};

Limb limb_of(const Leg& leg, const Transform& to_world, std::span<const Transform> joints);

// How far the hip could rise and still be within `reach` of the ankle.
float headroom(Vec3 hip, Vec3 ankle, float reach);

struct SolvedLeg {
  TwoBones bones;
  float heel_raise = 0;  // radians about the ball, which the toes should not share
  FootHold hold;
};

// `raised` is how far the hip is above the animated one.
SolvedLeg solve_leg(const Leg& leg, const Limb& limb, const GroundedFoot& foot, float raised);

}  // namespace surefoot
