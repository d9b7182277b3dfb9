// What sets transitions off besides the tick's input, and what a state's motion sets off.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace surefoot {

// One of State::values.
struct GameValue {
  std::string name;
  bool shared = false;  // observers get it too

  static auto members(auto& self) { return std::tie(self.name, self.shared); }
};

// Of a transition.
struct Gate {
  static auto members(auto& /*self*/) { return std::tie(); }
};

// Of a state.
struct StateTimeline {
  static auto members(auto& /*self*/) { return std::tie(); }
};

// Of the graph.
struct Triggers {
  std::vector<std::string> axes;
  std::vector<GameValue> values;

  static auto members(auto& self) { return std::tie(self.axes, self.values); }
};

}  // namespace surefoot
