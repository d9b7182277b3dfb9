// Queries against one triangle, whose corners are within the world's limit.
#pragma once

#include <optional>

#include "surefoot/world.hpp"

namespace surefoot {

bool has_area(const Triangle& triangle);

// Which triangles a ray meets is decided in integers, edges and corners included, so none slips
// between two that share an edge. `from` must be above or below the triangle's bounding box.
std::optional<GroundHit> cast_down_on(const Triangle& triangle, Position from, float reach);

// `triangle` must have an area.
std::optional<Contact> contact_with(const Triangle& triangle, const Capsule& capsule);

}  // namespace surefoot
