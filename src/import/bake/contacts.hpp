// When the feet bear on the floor, and where that floor is.
#pragma once

#include <array>
#include <vector>

#include "import/bake/draft.hpp"

namespace surefoot::baking {

// For each heel and ball, whether it bears on the floor at each distinct key.
using Contacts = std::array<std::vector<bool>, kContactPoints>;

// Raises or lowers each pose so that the floor under its planted feet is y = 0. `floor` is about
// where to look for it. With `may_tilt` it is a sloping plane, as on a badly calibrated stage.
void level_floor(const Figure& figure, Draft& draft, float floor, bool may_tilt);

// The draft's floor is level.
Contacts find_contacts(const Figure& figure, const Draft& draft);

// The keys at which either point of a foot is in contact.
std::vector<bool> stance_of(const Contacts& contacts, std::size_t leg);

// Fills in the clip's `contacts` and `plants`.
void store_contacts(const Draft& draft, const Contacts& contacts, Clip& clip);

// Fills in the report's `source_slide` and `source_sink`.
void report_contacts(const Figure& figure, const Draft& draft, const Contacts& contacts,
                     ClipReport& report);

}  // namespace surefoot::baking
