// Clips for layers: the upper body aims, recoils and flinches over legs that stand still.
#include "lab/mannequin/clips.hpp"
#include "lab/mannequin/key_poses.hpp"

namespace surefoot::mannequin {
namespace {

// Of the highest and the lowest aim.
constexpr float kSteepestAim = 60;
// The share of the aim's pitch that the chest takes. The shoulders take the rest.
constexpr float kChestAimShare = 0.4F;

// Both hands meet on the line of sight, `pitch` degrees upward.
Posture aiming(float pitch) {
  const Arm arm{84 + pitch * (1 - kChestAimShare), -14, 12};
  return {.pelvis_shift = {0, -kStandingDrop, 0.015F},
          .chest = {.pitch = -pitch * kChestAimShare},
          .head = {.pitch = -pitch * 0.9F},
          .arms = {arm, arm},
          .feet = {dangling(0, 0, 0, 0), dangling(1, 0, 0, 0)}};
}

// One breath.
SourceClip make_aim(std::string name, float pitch) {
  constexpr float kSeconds = 3;
  constexpr float kAimKeyRate = 15;
  return record(std::move(name), kSeconds, kAimKeyRate, [pitch](float seconds) {
    return aiming(pitch + 0.5F * sine(kTurn * seconds / kSeconds));
  });
}

// It leaves the level aim and comes back to it, so that it can be added to any other.
SourceClip make_jolt(std::string name, float peak, float seconds,
                     void (*displace)(Posture& posture, float amount)) {
  const Curve amount({{0, 0}, {peak, 1}, {seconds, 0}});
  return record(std::move(name), seconds, kKeyRate, [&](float time) {
    Posture posture = aiming(0);
    displace(posture, amount.at(time));
    return posture;
  });
}

void recoil(Posture& posture, float amount) {
  posture.chest.pitch -= 3 * amount;
  for (Arm& arm : posture.arms) {
    arm.swing -= 5 * amount;
    arm.bend += 24 * amount;
  }
}

void flinch(Posture& posture, float amount) {
  posture.chest = {12 * amount, 16 * amount, 4 * amount};
  posture.head = {6 * amount, 26 * amount};
  for (Arm& arm : posture.arms) {
    arm.bend += 18 * amount;
  }
}

}  // namespace

std::vector<SourceClip> make_gestures() {
  return {make_aim("aim_down", -kSteepestAim), make_aim("aim", 0), make_aim("aim_up", kSteepestAim),
          make_jolt("shoot", 0.05F, 0.25F, recoil), make_jolt("flinch", 0.1F, 0.5F, flinch)};
}

}  // namespace surefoot::mannequin
