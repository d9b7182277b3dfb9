// The gentlest correction that does what it must.
#pragma once

#include <limits>
#include <vector>

#include "import/bake/draft.hpp"

namespace surefoot::baking {

// What a correction may be at one key.
struct Bounds {
  float least = -std::numeric_limits<float>::infinity();
  float most = std::numeric_limits<float>::infinity();
};

// A value for each key, within its bounds, that accelerates as little as it can and elsewhere dies
// away like a critically damped spring whose time constant is `fade_keys`. Unlike a spring, it
// looks ahead. In a loop the first key follows the last.
std::vector<float> ease_within(const std::vector<Bounds>& bounds, float fade_keys, bool loops);

// The same over a draft's distinct keys.
std::vector<float> ease(const Draft& draft, const std::vector<Bounds>& bounds, float fade_seconds);

}  // namespace surefoot::baking
