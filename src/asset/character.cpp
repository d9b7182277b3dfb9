#include "asset/character.hpp"

#include "surefoot/combat.hpp"

#include <functional>

namespace surefoot {
namespace {

template <typename Index, typename Items, typename NameOf>
std::optional<Index> index_named(const Items& items, std::string_view name, NameOf name_of) {
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (std::invoke(name_of, items[index]) == name) {
      return static_cast<Index>(index);
    }
  }
  return std::nullopt;
}

}  // namespace

std::span<const std::string> joint_names(const Character& character) {
  return character.skeleton.names;
}

std::span<const JointIndex> joint_parents(const Character& character) {
  return character.skeleton.parents;
}

std::optional<std::uint16_t> button_mask(const Character& character, std::string_view name) {
  const auto button = index_named<std::size_t>(character.graph.buttons, name, std::identity());
  return button ? std::optional(static_cast<std::uint16_t>(1U << *button)) : std::nullopt;
}

std::optional<std::size_t> axis_index(const Character& character, std::string_view name) {
  return index_named<std::size_t>(character.graph.triggers.axes, name, std::identity());
}

std::optional<std::size_t> value_index(const Character& character, std::string_view name) {
  return index_named<std::size_t>(character.graph.triggers.values, name, &GameValue::name);
}

std::optional<std::uint8_t> state_index(const Character& character, std::string_view name) {
  return index_named<std::uint8_t>(character.graph.states, name, &GraphState::name);
}

std::string_view state_name(const Character& character, std::uint8_t state) {
  const std::vector<GraphState>& states = character.graph.states;
  return state < states.size() ? std::string_view(states[state].name) : std::string_view();
}

std::string_view attack_name(const Character& character, std::uint16_t attack) {
  const std::vector<Attack>& attacks = character.combat.attacks;
  return attack < attacks.size() ? std::string_view(attacks[attack].name) : std::string_view();
}

std::string_view hitbox_name(const Character& character, std::uint16_t hitbox) {
  const std::vector<Hitbox>& hitboxes = character.combat.hitboxes;
  return hitbox < hitboxes.size() ? std::string_view(hitboxes[hitbox].name) : std::string_view();
}

}  // namespace surefoot
