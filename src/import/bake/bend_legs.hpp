#pragma once

#include "import/bake/contacts.hpp"
#include "math/two_bone.hpp"

namespace surefoot::baking {

// Cleaning leaves no knee straighter than this, so that IK at run time has reach to spare.
inline constexpr float kLeastBend = 8 * kDegree;

// Where each ankle should be, in model space, at each distinct key.
using Ankles = std::array<std::vector<Transform>, kLegCount>;

// In model space.
TwoBones bones_of(const Figure& figure, const JointTransforms& pose, const Leg& leg);

// Puts each planted ankle exactly where it should be, lowering the pelvis where a leg could not
// reach. A swinging one goes as near as a smooth knee allows.
void bend_legs(const Figure& figure, Draft& draft, const Contacts& contacts, Ankles ankles);

}  // namespace surefoot::baking
