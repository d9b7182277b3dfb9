// State machines that pose part of the body on top of the base one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace surefoot {

// No transition joins states of different layers.
struct Layer {
  std::string name;
  std::uint8_t first_state = 0;

  std::vector<float> mask;             // each joint's weight, from 0 to 1
  std::optional<std::uint8_t> weight;  // a parameter that scales the mask, held within 0 to 1
  // An additive layer adds how its pose differs from this clip's first. Any other overrides.
  std::optional<std::uint16_t> reference;
  bool model_space = false;  // rotations are taken relative to the character, not to each parent

  static auto members(auto& self) {
    return std::tie(self.name, self.first_state, self.mask, self.weight, self.reference,
                    self.model_space);
  }
};

}  // namespace surefoot
