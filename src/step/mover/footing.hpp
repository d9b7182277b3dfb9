// What holds a body up, if anything does.
#pragma once

#include <cstdint>

#include "step/mover/probe.hpp"

namespace surefoot {

struct Footing {
  enum class Kind : std::uint8_t {
    kNone,     // `height` is that of the feet, as they came
    kFirm,     // it can stand at `height`
    kSteep,    // the ground at `height` is too steep to stand on
    kTooHigh,  // the ground at `height` is more than a step up
  };

  Kind kind = Kind::kNone;
  float height = 0;
  Vec3 gradient;
};

// How a body came to a place.
struct Approach {
  Vec3 feet;      // over the new place, and still at the old height
  Vec3 move;      // level
  Vec3 gradient;  // of the ground that it left
  bool grounded = true;
};

// The part of the rise to `footing` that neither its slope nor the one before it explains.
float stair_rise(const Approach& approach, const Footing& footing);

// Looks a step up and down: under the centre, and if that will not do, around the rim.
Footing find_footing(const Probe& probe, const Approach& approach);

// Ground no lower than `lowest` under any part of the rim; or none, at the height of the feet.
Footing ledge_footing(const Probe& probe, const Approach& approach, float lowest);

// What a body that is on the ground stands on.
PlatformId platform_under(const Probe& probe, Vec3 feet);

// Whether surfaces that it could not stand on hold the body between them.
bool is_wedged(const Probe& probe, Vec3 feet);

}  // namespace surefoot
