#pragma once

#include "import/bake/contacts.hpp"

namespace surefoot::baking {

// Bends the legs so that each point in contact lies on y = 0 and does not move over the ground, and
// no other is below it. The pelvis sinks where a leg could not reach.
void pin_feet(const Figure& figure, Draft& draft, const Contacts& contacts);

}  // namespace surefoot::baking
