#include "asset/validate.hpp"

namespace surefoot::validation {

std::string drive_problem(const Character& character) {
  const std::vector<GraphState>& states = character.graph.states;
  for (std::size_t index = 0; index < states.size(); ++index) {
    const Drive& drive = states[index].drive;
    if (!within(drive.turn_rate, 0, 2000) || !within(drive.launch_speed, 0, 250) ||
        drive.facing > Facing::kLook) {
      return about("state", index, "has a turn rate, a launch or a facing out of range");
    }
  }
  return "";
}

}  // namespace surefoot::validation
