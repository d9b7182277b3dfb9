#include "report/captures/peer_record.hpp"

namespace surefoot::report {
namespace {

// The legs' errors add up to a foot's, where a millimetre shows. Elsewhere three do not.
constexpr double kLegTurnStep = 1.0 / 4096;
constexpr double kTurnStep = 1.0 / 1024;
constexpr double kShiftStep = 1.0 / 2048;

}  // namespace

Sheet pose_sheet(const Character& character, std::span<const Transform> poses) {
  const std::vector<JointIndex>& parents = character.skeleton.parents;
  std::vector<double> steps(parents.size(), kTurnStep);
  for (const Leg& leg : character.rig.legs) {
    for (JointIndex joint = leg.ankle; joint != kNoJoint; joint = parents[joint]) {
      steps[joint] = kLegTurnStep;
    }
  }

  constexpr std::size_t kNumbers = 7;
  Sheet sheet;
  for (std::size_t joint = 0; joint < parents.size(); ++joint) {
    std::array<std::vector<double>, kNumbers> columns;
    for (std::size_t at = joint; at < poses.size(); at += parents.size()) {
      const auto& [turn, shift] = poses[at];
      const std::array numbers{turn.x, turn.y, turn.z, turn.w, shift.x, shift.y, shift.z};
      for (std::size_t number = 0; number < kNumbers; ++number) {
        columns[number].push_back(numbers[number]);
      }
    }
    for (std::size_t number = 0; number < kNumbers; ++number) {
      sheet.add(std::to_string(joint * kNumbers + number), columns[number],
                number < 4 ? steps[joint] : kShiftStep);
    }
  }
  return sheet;
}

}  // namespace surefoot::report
