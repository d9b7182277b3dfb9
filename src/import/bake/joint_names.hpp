// Finds a humanoid's joints by the names that common tools give them.
#pragma once

#include <cstddef>
#include <optional>

#include "asset/skeleton.hpp"

namespace surefoot::baking {

// Whether `joint` is below `ancestor`. Every joint is below kNoJoint.
bool descends_from(const Skeleton& skeleton, JointIndex joint, JointIndex ancestor);

// `side` is 0 for the left and 1 for the right. Only the leg's joints are filled in.
std::optional<Leg> leg_by_names(const Skeleton& skeleton, std::size_t side);

// Each is kNoJoint if no name fits.
JointIndex elbow_by_name(const Skeleton& skeleton, std::size_t side);
JointIndex pelvis_by_name(const Skeleton& skeleton);
JointIndex root_by_name(const Skeleton& skeleton);

}  // namespace surefoot::baking
