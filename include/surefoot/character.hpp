#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "surefoot/types.hpp"

namespace surefoot {

// A baked character: skeleton, clips, state machine and capsule. It never changes, so any number
// of matches and threads can share one.
struct Character;
using CharacterPtr = std::shared_ptr<const Character>;

// Parents come before their children, and a root's parent is kNoJoint.
std::span<const std::string> joint_names(const Character& character);
std::span<const JointIndex> joint_parents(const Character& character);

// The bit of Input::buttons for a button of the character file.
std::optional<std::uint16_t> button_mask(const Character& character, std::string_view name);

// Its index in Input::axes, or in State::values.
std::optional<std::size_t> axis_index(const Character& character, std::string_view name);
std::optional<std::size_t> value_index(const Character& character, std::string_view name);

// What State::state, or one of State::layer_states, is while that state plays.
std::optional<std::uint8_t> state_index(const Character& character, std::string_view name);

// The name of State::state.
std::string_view state_name(const Character& character, std::uint8_t state);

}  // namespace surefoot
