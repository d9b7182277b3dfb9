// When the feet bear on the floor.
#pragma once

#include <array>
#include <vector>

#include "import/bake/draft.hpp"

namespace surefoot::baking {

// For each heel and ball, whether it bears on the floor at each distinct key.
using Contacts = std::array<std::vector<bool>, kContactPoints>;

// The draft's floor is level.
Contacts find_contacts(const Figure& figure, const Draft& draft);

// The keys at which either point of a foot is in contact.
std::vector<bool> stance_of(const Contacts& contacts, std::size_t leg);

// Fills in the clip's `contacts`.
void store_contacts(const Draft& draft, const Contacts& contacts, Clip& clip);

// Fills in the report's `source_slide` and `source_sink`.
void report_contacts(const Figure& figure, const Draft& draft, const Contacts& contacts,
                     ClipReport& report);

}  // namespace surefoot::baking
