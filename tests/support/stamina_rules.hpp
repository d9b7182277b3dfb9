// The example of docs/gameplay.md, which a test holds to this text.
#pragma once

#include "surefoot/step.hpp"

namespace surefoot::test {

class StaminaRules : public GameRules {
 public:
  explicit StaminaRules(const Character& hero)
      : stamina_(value_index(hero, "stamina").value()), dash_(state_index(hero, "dash").value()) {}

  Values update(const StepContext& /*context*/, const State& state) const override {
    Values values = state.values;
    if (state.state != dash_) {
      values[stamina_] += 2;
    } else if (state.entered == state.clock) {
      values[stamina_] -= 400;
    }
    return values;
  }

 private:
  std::size_t stamina_;
  std::uint8_t dash_;
};

}  // namespace surefoot::test
