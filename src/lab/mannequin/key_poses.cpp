#include "lab/mannequin/key_poses.hpp"

namespace surefoot::mannequin {

Posture body_at(std::span<const KeyPose> keys, float seconds) {
  const auto arm = [&](Arm KeyPose::*side) {
    return Arm{between(keys, seconds, [&](const KeyPose& key) { return (key.*side).swing; }),
               between(keys, seconds, [&](const KeyPose& key) { return (key.*side).spread; }),
               between(keys, seconds, [&](const KeyPose& key) { return (key.*side).bend; })};
  };
  const float lean = between(keys, seconds, &KeyPose::lean);

  return {.pelvis_shift = kUp * -between(keys, seconds, &KeyPose::drop),
          .pelvis = {between(keys, seconds, &KeyPose::hips_yaw), lean * kPelvisLean},
          .chest = {between(keys, seconds, &KeyPose::chest_yaw), lean},
          .head = {.pitch = lean * kHeadLean},
          .arms = {arm(&KeyPose::left), arm(&KeyPose::right)}};
}

Footprint standing(std::size_t side, float ahead) {
  return {.place = {kStandingFootAside * kSides[side], 0, ahead},
          .yaw = kStandingToeOut * kSides[side],
          .lands = -2,
          .flattens = -1,
          .rolls = 10,
          .lifts = 11};
}

Footprint landing(Footprint print, float lands, float flattens, float pitch) {
  print.lands = lands;
  print.flattens = flattens;
  print.landing_pitch = pitch;
  return print;
}

Footprint leaving(Footprint print, float rolls, float lifts, float pitch, const Swing& swing) {
  print.rolls = rolls;
  print.lifts = lifts;
  print.lifting_pitch = pitch;
  print.swing = swing;
  return print;
}

Foot dangling(std::size_t side, float raised, float ahead, float pitch) {
  const Footprint print = standing(side, ahead);
  return {print.place + kUp * (raised - kHeel.y), {print.yaw, pitch}};
}

Foot dangling(std::size_t side, std::span<const AirKey> keys, float seconds) {
  return dangling(side, between(keys, seconds, &AirKey::raised),
                  between(keys, seconds, &AirKey::ahead), between(keys, seconds, &AirKey::pitch));
}

Footwork::Pace travel_of(const Curve& speed, float seconds, float metres) {
  const float scale = metres / speed.area_to(seconds);
  return [speed, scale](float time) { return speed.area_to(time) * scale; };
}

SourceClip record_steps(std::string name, std::span<const KeyPose> keys,
                        const Footwork::Pace& travel, const Footwork& left, const Footwork& right) {
  return record(std::move(name), keys.back().time, kSteppingKeyRate, [&](float seconds) {
    Posture posture = body_at(keys, seconds);
    posture.root = kForward * travel(seconds);
    posture.feet = {left.at(seconds), right.at(seconds)};
    return posture;
  });
}

}  // namespace surefoot::mannequin
