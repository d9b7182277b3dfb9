// Standing, jumping, falling, and the two actions of the built-in character.
#include "lab/mannequin/clips.hpp"
#include "lab/mannequin/key_poses.hpp"

namespace surefoot::mannequin {

// Two breaths, while the weight goes from foot to foot.
SourceClip make_idle() {
  constexpr float kSeconds = 6;
  // It moves slowly enough for few keys.
  constexpr float kIdleKeyRate = 15;

  return record("idle", kSeconds, kIdleKeyRate, [](float seconds) {
    const auto [weight, shifting] = sine_cosine(kTurn * seconds / kSeconds);
    const float breath = sine(2 * kTurn * seconds / kSeconds);
    const Arm arm{1 - breath, 7.5F + breath, 14 + 1.5F * breath};

    return Posture{.pelvis_shift = {0.022F * weight, -kStandingDrop, 0.015F + 0.004F * shifting},
                   .pelvis = {1.5F * shifting, 1, 1.5F * weight},
                   .chest = {0.5F * shifting, 1 - 1.2F * breath, -weight},
                   .head = {2 * weight, 1 - 0.5F * breath},
                   .arms = {arm, arm},
                   .feet = {dangling(0, 0, 0, 0), dangling(1, 0, 0, 0)}};
  });
}

// The capsule leaves the ground on the first tick, so this begins at the end of the push. One knee
// drives up, both tuck at the top, and the legs are down again by the time a level jump lands.
SourceClip make_jump() {
  static constexpr std::array<KeyPose, 5> kBody{{
      {0, -0.07F, 0, 0, 8, {-5, 12, 40}, {20, 12, 50}},
      {0.14F, -0.07F, -6, 8, 3, {-25, 25, 55}, {70, 18, 75}},
      {0.32F, -0.02F, -4, 5, 10, {0, 42, 55}, {50, 35, 65}},
      {0.56F, 0.01F, 0, 0, 9, {15, 35, 40}, {25, 35, 45}},
      {0.7F, 0.01F, 0, 0, 8, {15, 40, 40}, {20, 40, 40}},
  }};
  static constexpr std::array<AirKey, 5> kLeftFoot{{{0, 0.1F, 0.04F, 26},
                                                    {0.16F, 0.36F, 0.12F, 30},
                                                    {0.32F, 0.4F, 0.13F, 22},
                                                    {0.56F, 0.05F, 0.12F, 10},
                                                    {0.7F, 0.05F, 0.1F, 12}}};
  static constexpr std::array<AirKey, 5> kRightFoot{{{0, 0.1F, -0.06F, 32},
                                                     {0.12F, 0.16F, -0.24F, 62},
                                                     {0.34F, 0.34F, -0.2F, 65},
                                                     {0.58F, 0.07F, -0.08F, 24},
                                                     {0.7F, 0.07F, -0.06F, 24}}};

  return record("jump", kBody.back().time, kKeyRate, [](float seconds) {
    Posture posture = body_at(kBody, seconds);
    posture.feet = {dangling(0, kLeftFoot, seconds), dangling(1, kRightFoot, seconds)};
    return posture;
  });
}

// The arms are out for balance, and the legs tread the air.
SourceClip make_fall() {
  constexpr float kSeconds = 1.2F;

  return record("fall", kSeconds, kKeyRate, [](float seconds) {
    const SineCosine cycle = sine_cosine(kTurn * seconds / kSeconds);
    Posture posture{.pelvis_shift = kUp * -0.01F,
                    .pelvis = {-3 * cycle.cosine, 5},
                    .chest = {4 * cycle.cosine, 8},
                    .head = {.pitch = 14}};

    for (std::size_t side = 0; side < kSides.size(); ++side) {
      const float ahead = kSides[side] * cycle.cosine;
      const float raised = -kSides[side] * cycle.sine;
      posture.arms[side] = {15 - 12 * ahead, 52 + 8 * raised, 40};
      posture.feet[side] = dangling(side, 0.14F + 0.05F * raised, 0.1F * ahead, 26 - 9 * ahead);
    }
    return posture;
  });
}

// One low bound: off the right foot, on to the left, which brakes while the right catches up.
SourceClip make_dash() {
  constexpr float kMetres = 3.7F;
  static constexpr std::array<KeyPose, 6> kBody{{
      {0, 0.06F, 0, 0, 10, {0, 10, 40}, {0, 10, 40}},
      {0.1F, 0.13F, -10, 10, 36, {-40, 14, 60}, {55, 12, 85}},
      {0.24F, 0.07F, -12, 14, 32, {-55, 18, 50}, {70, 12, 90}},
      {0.4F, 0.11F, -8, 4, 4, {5, 35, 50}, {30, 30, 60}},
      {0.53F, 0.17F, 0, 0, 18, {25, 22, 55}, {15, 22, 50}},
      {0.8F},
  }};
  const Curve speed({{0, 1.5F},
                     {0.05F, 3.5F},
                     {0.14F, 12.5F},
                     {0.25F, 12.5F},
                     {0.39F, 3.4F},
                     {0.52F, 0.8F},
                     {0.7F, 0}});
  const Footwork::Pace travel = travel_of(speed, kBody.back().time, kMetres);

  const Footwork left(
      {leaving(standing(0, 0), -0.04F, 0.015F, 8, {0.26F, 0.12F, 35, 0.25F, 0.04F, 0.2F}),
       landing(standing(0, kMetres), 0.41F, 0.47F, -18)},
      travel);
  const Footwork right(
      {leaving(standing(1, 0), 0.01F, 0.105F, 45, {0.33F, 0.1F, 100, 0.25F, 0.15F, 0.02F}),
       landing(standing(1, kMetres), 0.56F, 0.64F, 14)},
      travel);
  return record_steps("dash", kBody, travel, left, right);
}

// The left foot steps in while the right arm draws back; the right foot lunges and lands with the
// thrust; then the left draws level.
SourceClip make_attack() {
  constexpr float kMetres = 1.5F;
  constexpr float kFirstStep = 0.45F;
  static constexpr std::array<KeyPose, 7> kBody{{
      {0, 0.02F},
      {0.28F, 0.07F, -20, -45, 6, {50, 18, 70}, {-45, 28, 105}},
      {0.42F, 0.11F, -2, -28, 12, {35, 20, 75}, {-25, 24, 115}},
      {0.56F, 0.21F, 20, 42, 22, {-40, 22, 55}, {104, 36, 10}},
      {0.7F, 0.23F, 18, 38, 24, {-35, 22, 55}, {98, 32, 16}},
      {0.94F, 0.08F, 6, 10, 10, {-8, 12, 35}, {25, 14, 65}},
      {1.2F},
  }};
  const Curve speed({{0, 0.5F},
                     {0.12F, 1.2F},
                     {0.3F, 2},
                     {0.44F, 3.1F},
                     {0.62F, 0.6F},
                     {0.7F, 0.6F},
                     {0.86F, 1.3F},
                     {1.15F, 0}});
  const Footwork::Pace travel = travel_of(speed, kBody.back().time, kMetres);

  const Footprint first_step = landing(standing(0, kFirstStep), 0.27F, 0.34F, -14);
  const Footwork left({leaving(standing(0, 0), -0.02F, 0.04F, 10, {0.08F, 0.04F, 18}),
                       leaving(first_step, 0.42F, 0.74F, 58, {0.11F, 0.05F, 64, 0.15F, 0.3F}),
                       landing(standing(0, kMetres), 1.04F, 1.12F, -8)});
  const Footwork right({leaving(standing(1, 0), 0.12F, 0.29F, 42, {0.16F, 0.08F, 58, 0.2F, 0.3F}),
                        landing(standing(1, kMetres), 0.57F, 0.64F, -18)});
  return record_steps("attack", kBody, travel, left, right);
}

}  // namespace surefoot::mannequin
