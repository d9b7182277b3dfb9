#include "import/character/drive.hpp"

#include "math/scalar.hpp"

namespace surefoot::character_file {

Names drive_keys() {
  return {"face", "turn_rate", "launch"};
}

void read_drives(const FileDraft& draft, Character& character, Warnings& /*warnings*/) {
  constexpr float kDefaultTurnDegrees = 720;
  for (std::size_t index = 0; index < character.graph.states.size(); ++index) {
    const Table table = state_table(draft.top.entries("states")[index]);
    Drive& drive = character.graph.states[index].drive;
    drive.turn_rate =
        table.number("turn_rate", {0, 100'000, "degrees a second"}, kDefaultTurnDegrees) * kDegree;
    drive.launch_speed = table.number("launch", {0, 250, "m/s"}, 0);
    if (const Node* face = table.find("face")) {
      drive.facing = as_choice<Facing>(
          *face, {{"none", Facing::kNone}, {"move", Facing::kMove}, {"look", Facing::kLook}});
    }
  }
}

}  // namespace surefoot::character_file
