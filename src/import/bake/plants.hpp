#pragma once

#include "import/bake/contacts.hpp"

namespace surefoot::baking {

// Clip::plants, for a loop.
std::vector<float> plants_of(const Draft& draft, const Contacts& contacts);

}  // namespace surefoot::baking
