// What platforms do to a body in one tick, before it makes its own move: they carry it, and push
// it. One that has no room to push it passes through it.
#pragma once

#include "step/mover.hpp"

namespace surefoot {

struct Ride {
  Position feet;
  WorldQuery query;  // ignores what is passing through the body
};

// `travel` is what World::platform_travel gave.
Ride ride_platforms(const Body& body, const World& world, const MoveRequest& request, float travel);

// Fills in the platform and the turn, and trades velocity with the platform on leaving or landing.
void finish_ride(const Body& body, const World& world, const MoveRequest& request, const Ride& ride,
                 MoveResult& result);

}  // namespace surefoot
