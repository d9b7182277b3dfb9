// The shape of a hitbox or of an attack.
#pragma once

#include "asset/character.hpp"
#include "import/character/fields.hpp"

namespace surefoot::character_file {

// From the keys `joints`, `radius`, `extend` and `offsets`.
JointCapsule read_joint_capsule(const Table& table, const Character& character);

// Three numbers in the range.
Vec3 as_vector(const Node& node, const Range& range, std::string_view example);

// As Combat::reach, from every key of every clip.
float reach_of(const Character& character);

}  // namespace surefoot::character_file
