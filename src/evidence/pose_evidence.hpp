// The little that is kept of a pose.
#pragma once

#include <cstdint>
#include <span>

#include "evidence/events.hpp"

namespace surefoot {

// Any change to one float changes it. It is the same on every platform.
std::uint64_t hash_pose(std::span<const Transform> joints);

// `joints` are in model space.
BothLegs leg_points(const Rig& rig, std::span<const Transform> joints);

}  // namespace surefoot
