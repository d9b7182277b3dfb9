// Capsules and rays, in metres from whatever origin the caller has chosen.
#pragma once

#include <optional>

#include "math/vector.hpp"

namespace surefoot {

// All within `radius` of the segment from `from` to `to`.
struct Rod {
  Vec3 from;
  Vec3 to;
  float radius = 0;
};

struct Touch {
  Vec3 point;       // on the second rod's axis or surface, nearest to the first
  float depth = 0;  // negative while they are apart
};

Touch touch_of(const Rod& first, const Rod& second);

// How far along the unit vector `direction` a ray first meets the rod; 0 if it starts inside.
std::optional<float> ray_to(const Rod& rod, Vec3 origin, Vec3 direction);

}  // namespace surefoot
