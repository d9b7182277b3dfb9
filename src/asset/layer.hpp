// State machines that pose part of the body on top of the base one.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>

namespace surefoot {

struct Layer {
  std::string name;
  std::uint8_t first_state = 0;

  static auto members(auto& self) { return std::tie(self.name, self.first_state); }
};

}  // namespace surefoot
