#pragma once

#include "math/rotation.hpp"

namespace surefoot {

// A leg's three joints, all in one space.
struct TwoBones {
  Transform upper;
  Transform middle;
  Transform end;
};

// Bends the middle joint about its hinge, then swings the upper one the shortest way, so that the
// end lands on `target` or as near as the bones allow. Lengths and the end's rotation are kept.
//
// `hinge` is a unit vector in the upper joint's own space, about which a positive turn bends the
// limb. Bending about it, and not towards a pole, keeps a straight knee from flipping.
TwoBones reach_for(const TwoBones& limb, Vec3 hinge, Vec3 target);

// How far the middle joint is bent about `hinge`: 0 when straight, and negative when backward.
float bend_of(const TwoBones& limb, Vec3 hinge);

// The distance from the upper joint to the end when the limb is straight about `hinge`.
float full_reach(const TwoBones& limb, Vec3 hinge);

}  // namespace surefoot
