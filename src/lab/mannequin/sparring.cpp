// Fighting at close quarters. Both feet stay where they stand, so none of it has root motion.
#include "lab/mannequin/clips.hpp"
#include "lab/mannequin/key_poses.hpp"

namespace surefoot::mannequin {
namespace {

constexpr Arm kFistUp{38, 10, 118};
constexpr Arm kGripping{74, 2, 42};
// The hips go back by this many metres for each degree of lean, to keep it over its feet.
constexpr float kCounterweight = 0.002F;

// `chin` is how far the head is tucked in beyond the usual, for each metre of the pelvis's drop.
SourceClip record_standing(std::string name, std::span<const KeyPose> keys, float chin = 0) {
  return record(std::move(name), keys.back().time, kKeyRate, [&](float seconds) {
    Posture posture = body_at(keys, seconds);
    posture.head.pitch -= chin * posture.pelvis_shift.y;
    posture.pelvis_shift.z = 0.015F - kCounterweight * posture.chest.pitch;
    posture.feet = {dangling(0, 0, 0, 0), dangling(1, 0, 0, 0)};
    return posture;
  });
}

// The left fist goes straight out from the chin and comes back, while the right covers.
SourceClip make_jab() {
  static constexpr std::array<KeyPose, 6> kBody{{
      {0, 0.03F, 0, 0, 4, {20, 10, 80}, {20, 10, 80}},
      {0.08F, 0.06F, -2, -4, 8, {42, 12, 115}, kFistUp},
      {0.17F, 0.08F, -16, -38, 15, {100, 24, 12}, kFistUp},
      {0.22F, 0.08F, -16, -36, 15, {97, 23, 18}, kFistUp},
      {0.36F, 0.05F, -4, -8, 7, {38, 12, 108}, {30, 10, 105}},
      {0.55F, 0.02F, 0, 0, 2, {8, 8, 40}, {8, 8, 40}},
  }};
  return record_standing("jab", kBody);
}

// Both forearms before the face, for one breath.
SourceClip make_guard() {
  constexpr Arm kCovering{66, 2, 116};
  constexpr Arm kEased{63, 3, 118};
  static constexpr std::array<KeyPose, 3> kBody{{{0, 0.09F, 0, 0, 14, kCovering, kCovering},
                                                 {0.8F, 0.1F, 0, 0, 15.5F, kEased, kEased},
                                                 {1.6F, 0.09F, 0, 0, 14, kCovering, kCovering}}};
  return record_standing("guard", kBody, 120);
}

// It is rocked back with the arms left behind, sags, and straightens.
SourceClip make_stagger() {
  static constexpr std::array<KeyPose, 4> kBody{{
      {0, 0.04F, 2, 5, -8, {15, 14, 40}, {15, 14, 40}},
      {0.1F, 0.08F, 6, 16, -20, {42, 26, 55}, {28, 32, 65}},
      {0.3F, 0.11F, 2, 6, 12, {22, 16, 70}, {18, 16, 75}},
      {0.6F},
  }};
  return record_standing("stagger", kBody);
}

// Both hands reach for the collar, close on nothing, and drop.
SourceClip make_grab() {
  static constexpr std::array<KeyPose, 5> kBody{{
      {0, 0.02F, 0, 0, 2, {10, 10, 40}, {10, 10, 40}},
      {0.12F, 0.07F, 0, 0, 8, {40, 26, 80}, {40, 26, 80}},
      {0.26F, 0.1F, 0, 0, 22, {92, 8, 22}, {92, 8, 22}},
      {0.4F, 0.11F, 0, 0, 24, {84, -6, 36}, {84, -6, 36}},
      {0.8F},
  }};
  return record_standing("grab", kBody);
}

// From the grab: it sinks and winds up to the right, then drives up and heaves.
SourceClip make_throw() {
  static constexpr std::array<KeyPose, 6> kBody{{
      {0, 0.1F, 0, 0, 18, kGripping, kGripping},
      {0.2F, 0.13F, -2, -4, 12, {52, 4, 66}, {52, 4, 66}},
      {0.48F, 0.24F, -10, -16, 16, {46, 8, 92}, {50, 0, 78}},
      {0.66F, 0.05F, 6, 10, 14, {116, 2, 16}, {116, 12, 16}},
      {0.8F, 0.04F, 4, 8, 10, {122, 10, 20}, {122, 16, 20}},
      {1.15F},
  }};
  return record_standing("throw", kBody);
}

// The other half of the throw: hauled forward by the collar, it clutches at the thrower's arms.
SourceClip make_held() {
  constexpr Arm kClutching{40, 24, 84};
  static constexpr std::array<KeyPose, 5> kBody{{
      {0, 0.04F, 0, 0, -4, {20, 24, 60}, {20, 24, 60}},
      {0.2F, 0.09F, 2, 4, 10, kClutching, kClutching},
      {0.48F, 0.17F, -6, -14, 18, kClutching, kClutching},
      {0.66F, 0.04F, 2, 4, -12, {55, 34, 50}, {55, 34, 50}},
      {1},
  }};
  return record_standing("held", kBody, -90);
}

}  // namespace

std::vector<SourceClip> make_sparring() {
  return {make_jab(), make_guard(), make_stagger(), make_grab(), make_throw(), make_held()};
}

}  // namespace surefoot::mannequin
