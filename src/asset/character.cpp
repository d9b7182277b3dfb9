#include "asset/character.hpp"

namespace surefoot {

std::span<const std::string> joint_names(const Character& character) {
  return character.skeleton.names;
}

std::span<const JointIndex> joint_parents(const Character& character) {
  return character.skeleton.parents;
}

std::optional<std::uint16_t> button_mask(const Character& character, std::string_view name) {
  const std::vector<std::string>& buttons = character.graph.buttons;
  for (std::size_t button = 0; button < buttons.size(); ++button) {
    if (buttons[button] == name) {
      return static_cast<std::uint16_t>(1U << button);
    }
  }
  return std::nullopt;
}

std::string_view state_name(const Character& character, std::uint8_t state) {
  const std::vector<GraphState>& states = character.graph.states;
  return state < states.size() ? std::string_view(states[state].name) : std::string_view();
}

}  // namespace surefoot
