#pragma once

#include <array>
#include <vector>

#include "import/bake/draft.hpp"

namespace surefoot::baking {

// A heel or a ball, at each distinct key.
struct Trail {
  std::vector<Vec3> positions;  // in model space
  std::vector<bool> bears;      // it is the lower point of its foot, and all but motionless
  std::vector<float> unrest;    // its speed over the ground, as a share of what a plant allows
};

using Trails = std::array<Trail, kContactPoints>;

Trails trails_of(const Figure& figure, const Draft& draft);

// Where the point is over the ground.
Vec3 ground_at(const Draft& draft, const Trail& trail, Key key);

}  // namespace surefoot::baking
