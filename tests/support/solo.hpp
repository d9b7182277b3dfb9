#pragma once

#include <utility>

#include "math/quantise.hpp"
#include "support/characters.hpp"

namespace surefoot::test {

inline constexpr Input kForwardStick{.stick_forward = kFullStick};

// One character stepping on its own, from the origin.
struct Solo {
  explicit Solo(CharacterPtr who, int rate = 60, Angle yaw = 0, const World& world = flat_world())
      : character(std::move(who)),
        context{*character, world, rate},
        state(spawn_state(context, {}, {}, yaw)) {}

  void tick(const Input& input = {}, const Effects& effects = {}) {
    state = step(context, state, input, effects);
  }

  void run(double seconds, const Input& input = {}) {
    for (std::int64_t left = round_to_int(seconds * context.tick_rate); left > 0; --left) {
      tick(input);
    }
  }

  Input press(std::string_view button, Input input = {}) const {
    input.buttons |= button_mask(*character, button).value();
    return input;
  }

  Vec3 position() const { return state.position - Position{}; }
  std::string_view doing() const { return state_name(*character, state.state); }

  CharacterPtr character;
  StepContext context;
  State state;
};

}  // namespace surefoot::test
