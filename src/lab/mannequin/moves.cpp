// The crouch, and the actions that are made to be warped.
#include "lab/mannequin/clips.hpp"
#include "lab/mannequin/key_poses.hpp"

namespace surefoot::mannequin {

// One breath, at the height of the crouching gaits.
SourceClip make_crouch_idle() {
  constexpr float kSeconds = 3;
  constexpr float kDrop = 0.35F;

  return record("crouch_idle", kSeconds, kKeyRate / 2, [](float seconds) {
    const float breath = sine(kTurn * seconds / kSeconds);
    const float lean = kCrouchLean - breath;
    const Arm arm{38 - breath, 14 + breath, 70 + 2 * breath};

    return Posture{.pelvis_shift = {0, 0.004F * breath - kDrop, -kCrouchHipsBack},
                   .pelvis = {.pitch = kCrouchLean * kPelvisLean},
                   .chest = {.pitch = lean},
                   .head = {.pitch = lean * kHeadLean},
                   .arms = {arm, arm},
                   .feet = {dangling(0, 0, 0, 0), dangling(1, 0, 0, 0)}};
  });
}

// It coils, springs off the left foot, and lands on the right with a thrust. Nearly all of its
// travel is in flight, where a warp can stretch it and drag no foot.
SourceClip make_lunge() {
  constexpr float kMetres = 2.3F;
  static constexpr std::array<KeyPose, 7> kBody{{
      {0, 0.02F},
      {0.16F, 0.17F, -14, -38, 24, {50, 18, 75}, {-35, 26, 110}},
      {0.33F, 0.08F, -4, -30, 26, {55, 20, 70}, {-30, 26, 115}},
      {0.5F, 0.22F, 20, 42, 22, {-40, 22, 55}, {108, 36, 10}},
      {0.66F, 0.24F, 18, 38, 24, {-35, 22, 55}, {102, 32, 16}},
      {0.92F, 0.08F, 6, 10, 10, {-8, 12, 35}, {25, 14, 65}},
      {1.2F},
  }};
  const Curve speed(
      {{0, 0}, {0.12F, 0.3F}, {0.2F, 3}, {0.28F, 9}, {0.38F, 9}, {0.5F, 2}, {0.6F, 0}});
  const Footwork::Pace travel = travel_of(speed, kBody.back().time, kMetres);
  // The feet still step once the body has stopped.
  const Footwork::Pace pace = [&](float seconds) { return travel(seconds) + seconds / 2; };

  const Footprint behind = landing(standing(0, kMetres - 0.4F), 0.55F, 0.62F, 24);
  const Footwork left(
      {leaving(standing(0, 0), 0.13F, 0.235F, 45, {0.24F, 0.14F, 80, 0.25F, 0.1F, 0.05F}),
       leaving(behind, 0.64F, 0.72F, 30, {0.07F, 0.04F, 38}),
       landing(standing(0, kMetres), 0.88F, 0.93F, -6)},
      pace);
  const Footprint ahead = landing(standing(1, kMetres + 0.25F), 0.48F, 0.54F, -18);
  const Footwork right(
      {leaving(standing(1, 0), 0.08F, 0.15F, 12, {0.24F, 0.14F, 28, 0.2F, 0.04F, 0.15F}),
       leaving(ahead, 0.88F, 0.94F, -8, {0.05F, 0.04F, 0}),
       landing(standing(1, kMetres), 1.08F, 1.14F, 10)},
      pace);
  return record_steps("lunge", kBody, travel, left, right);
}

// Hands on the ledge, a hop to straight arms, then the right foot up and the left after it. The
// root goes up before it goes over, as a capsule must, and moves only while both feet are up.
SourceClip make_mantle() {
  constexpr float kHeight = 1.2F;
  constexpr float kMetres = 0.75F;
  constexpr Vec3 kGrip{0, kHeight + 0.09F, 0.55F};
  constexpr float kGripSpread = 14;

  // Drops are from where the pelvis would stand at the start, so they fall below zero as it climbs.
  static constexpr std::array<KeyPose, 7> kBody{{
      {0},
      {0.14F, 0.14F, 0, 0, 18, {70, 14, 70}, {70, 14, 70}},
      {0.24F, -0.02F, 0, 0, 18, {50, 14, 90}, {50, 14, 90}},
      {0.42F, -0.43F, 0, 0, 45, {30, 14, 50}, {30, 14, 50}},
      {0.62F, -0.62F, 0, 0, 70, {45, 14, 25}, {45, 14, 25}},
      {0.82F, -0.84F, 0, 0, 46, {22, 16, 40}, {22, 16, 40}},
      {1.2F, kStandingDrop - kHeight},
  }};
  static constexpr std::array<AirKey, 8> kLeftFoot{{{0.17F},
                                                    {0.24F, 0.1F, 0.01F, 24},
                                                    {0.42F, 0.52F, 0.02F, 45},
                                                    {0.62F, 0.8F, 0, 55},
                                                    {0.8F, 1.26F, 0.2F, 60},
                                                    {0.9F, 1.36F, 0.56F, 25},
                                                    {0.98F, kHeight + 0.03F, kMetres, 0},
                                                    {1.02F, kHeight, kMetres, 0}}};
  static constexpr std::array<AirKey, 7> kRightFoot{{{0.17F},
                                                     {0.24F, 0.1F, 0.01F, 24},
                                                     {0.42F, 0.6F, -0.08F, 55},
                                                     {0.55F, 1.12F, 0.06F, 55},
                                                     {0.63F, 1.29F, 0.46F, 15},
                                                     {0.69F, kHeight + 0.02F, kMetres, 0},
                                                     {0.72F, kHeight, kMetres, 0}}};
  const Curve hips(
      {{0, 0}, {0.24F, 0.1F}, {0.42F, 0.18F}, {0.62F, 0.3F}, {0.82F, 0.56F}, {1.15F, kMetres}});
  const Curve forward({{0.17F, 0}, {0.38F, 0.13F}, {0.5F, 0.14F}, {0.72F, kMetres}});
  const Curve up({{0.17F, 0}, {0.42F, 0.65F}, {0.66F, kHeight}});
  const Curve grip({{0.02F, 0}, {0.16F, 1}, {0.58F, 1}, {0.74F, 0}});

  return record("mantle", kBody.back().time, kKeyRate, [&](float seconds) {
    Posture posture = body_at(kBody, seconds);
    posture.root = {0, up.at(seconds), forward.at(seconds)};
    posture.pelvis_shift += kForward * hips.at(seconds) - posture.root;
    posture.feet = {dangling(0, kLeftFoot, seconds), dangling(1, kRightFoot, seconds)};

    const Arm holding = arm_to(posture, kGrip, kGripSpread);
    const float held = grip.at(seconds);
    for (Arm& arm : posture.arms) {
      arm = {mix(arm.swing, holding.swing, held), mix(arm.spread, holding.spread, held),
             mix(arm.bend, holding.bend, held)};
    }
    return posture;
  });
}

}  // namespace surefoot::mannequin
