// The mannequin's body, and the controls that pose it.
//
// Throughout this folder angles are in degrees, as an animator reads them. Yaw turns to the left,
// pitch tips forward and down, and roll lifts the left side.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "import/source.hpp"

namespace surefoot::mannequin {

// Arrays of limbs hold the left and then the right. These are their signs along X.
inline constexpr std::array<float, 2> kSides{1, -1};

// On the sole, from the ankle, and where baking puts them: the ball under the toe joint, and the
// heel 5.5% of the leg's length behind the ankle.
inline constexpr Vec3 kHeel{0, -0.08F, -0.0473F};
inline constexpr Vec3 kBall{0, -0.08F, 0.14F};

inline constexpr float kHipAside = 0.09F;

// How it stands at ease, which is where its actions begin and end.
inline constexpr float kStandingFootAside = 0.11F;
inline constexpr float kStandingToeOut = 7;
inline constexpr float kStandingDrop = 0.012F;

// How it crouches. The hips go back as the chest goes forward, which keeps it over its feet.
inline constexpr float kCrouchLean = 42;
inline constexpr float kCrouchHipsBack = 0.13F;

// The shares of the chest's forward lean that the pelvis and the head take.
inline constexpr float kPelvisLean = 0.7F;
inline constexpr float kHeadLean = 0.3F;

struct Angles {
  float yaw = 0;
  float pitch = 0;
  float roll = 0;
};

Quat to_rotation(const Angles& angles);

// From hanging at the side of the chest.
struct Arm {
  float swing = 0;   // forward
  float spread = 7;  // outward
  float bend = 14;   // of the elbow
};

struct Foot {
  Vec3 ankle;
  Angles angles;
  float toe_flex = 0;  // upward
};

// Positions and angles are the world's, not a parent's, but for the arms and `pelvis_shift`.
struct Posture {
  Vec3 root;
  Vec3 pelvis_shift;  // from where it is over the root with straight legs
  Angles pelvis;
  Angles chest;
  Angles head;
  std::array<Arm, 2> arms;
  std::array<Foot, 2> feet;
};

std::vector<SourceJoint> make_joints();

// How far the pelvis could rise before a knee straightens to `least_bend`.
float headroom(const Posture& posture, float least_bend);

// The arm that puts its wrist on `place`, as seen from the side, for a body that is not twisted.
Arm arm_to(const Posture& posture, Vec3 place, float spread);

using Performance = std::function<Posture(float seconds)>;

// Stepping legs need close keys, or planted feet would wander between them.
inline constexpr float kKeyRate = 60;
inline constexpr float kSteppingKeyRate = 120;

// Keys the performance evenly, at about `key_rate` keys a second.
SourceClip record(std::string name, float seconds, float key_rate, const Performance& performance);

}  // namespace surefoot::mannequin
