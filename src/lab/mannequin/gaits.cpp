// One stride, from the left foot's landing to its next, in any direction and at any pace.
#include <limits>
#include <string>

#include "lab/mannequin/clips.hpp"
#include "lab/mannequin/footwork.hpp"

namespace surefoot::mannequin {
namespace {

struct Gait {
  float speed = 0;    // m/s
  float seconds = 0;  // of a stride, which is two steps

  // Shares of the stride, from a foot's landing. Lifting after a half gives double support, and
  // before it flight.
  float flattens = 0;
  float rolls = 0;
  float lifts = 0;
  float farthest_back = 0;  // the thigh, and the other arm with it
  float lead = 0;  // the share of the body's travel over a foot that comes before its ankle
  float landing_pitch = 0;
  float lifting_pitch = 0;
  float foot_aside = 0;  // metres from the line of travel
  Swing swing;

  // Metres that the pelvis rises in mid-stance: a walker vaults over the leg, and a runner sinks.
  float bob = 0;
  // Of a knee, which nearer to straight would snap at the least change of reach.
  float least_bend = 0;
  float sway = 0;  // metres, towards the standing foot
  float hip_turn = 0;
  float hip_drop = 0;
  float chest_turn = 0;
  float lean = 0;
  float hips_back = 0;  // metres

  Arm arm;  // in mid-swing
  float arm_swing = 0;
  float elbow_swing = 0;
};

// The feet's timings are tuned to bend the knee as a person's does: a little as it takes the
// weight, and then to about 65 degrees in a walk's swing and 110 in a run's.
constexpr Gait kWalk{.speed = 1.4F,
                     .seconds = 1,

                     .flattens = 0.1F,
                     .rolls = 0.355F,
                     .lifts = 0.59F,
                     .farthest_back = 0.51F,
                     .lead = 0.39F,
                     .landing_pitch = -21,
                     .lifting_pitch = 52,
                     .foot_aside = 0.07F,
                     .swing = {0.094F, 0.042F, 73, 0.11F, 0.17F, 0.43F},
                     .bob = 0.015F,
                     .least_bend = 12,
                     .sway = 0.02F,
                     .hip_turn = 6,
                     .hip_drop = 3,
                     .chest_turn = 4,
                     .lean = 3,
                     .arm = {-3, 7, 24},
                     .arm_swing = 17,
                     .elbow_swing = 11};

constexpr Gait kRun{.speed = 4,
                    .seconds = 0.7F,

                    .flattens = 0.055F,
                    .rolls = 0.115F,
                    .lifts = 0.275F,
                    .farthest_back = 0.32F,
                    .lead = 0.33F,
                    .landing_pitch = -13,
                    .lifting_pitch = 43,
                    .foot_aside = 0.06F,
                    .swing = {0.29F, 0.17F, 100, 0.19F, 0.39F, 0.34F},
                    .bob = -0.03F,
                    .least_bend = 19,
                    .sway = 0.01F,
                    .hip_turn = 7,
                    .hip_drop = 4,
                    .chest_turn = 11,
                    .lean = 10,
                    .arm = {-8, 11, 88},
                    .arm_swing = 34,
                    .elbow_swing = 14};

// Short, flat steps on knees that never straighten.
constexpr Gait kCrouch{.speed = 1.4F,
                       .seconds = 0.8F,

                       .flattens = 0.08F,
                       .rolls = 0.36F,
                       .lifts = 0.59F,
                       .farthest_back = 0.51F,
                       .lead = 0.52F,
                       .landing_pitch = -12,
                       .lifting_pitch = 40,
                       .foot_aside = 0.1F,
                       .swing = {0.05F, 0.035F, 50, 0.11F, 0.2F, 0.4F},
                       .bob = 0.006F,
                       .least_bend = 72,
                       .sway = 0.015F,
                       .hip_turn = 5,
                       .hip_drop = 2,
                       .chest_turn = 4,
                       .lean = kCrouchLean,
                       .hips_back = kCrouchHipsBack,
                       .arm = {38, 14, 70},
                       .arm_swing = 9,
                       .elbow_swing = 5};

// A heading's steps are shorter and quicker the farther it is from straight ahead.
struct Heading {
  const char* walk_name;
  const char* run_name;
  float degrees;  // of travel, to the left
  float walk_speed;
  float run_speed;
};

constexpr std::array<Heading, 8> kHeadings{{
    {"walk", "run", 0, 1.4F, 4},
    {"walk_forward_left", "run_forward_left", 45, 1.35F, 3.8F},
    {"walk_forward_right", "run_forward_right", -45, 1.35F, 3.8F},
    {"strafe_left", "run_left", 90, 1.25F, 3.5F},
    {"strafe_right", "run_right", -90, 1.25F, 3.5F},
    {"walk_back_left", "run_back_left", 135, 1.15F, 3},
    {"walk_back_right", "run_back_right", -135, 1.15F, 3},
    {"backwards", "run_backwards", 180, 1.15F, 3},
}};

// Going sideways, the feet and hips turn most of the way to the path, the chest a little, and the
// head not at all.
constexpr float kFeetFollow = 0.85F;
constexpr float kHipsFollow = 0.7F;
constexpr float kChestFollows = 0.28F;

constexpr float kToeOut = 4;
// The share of a stride after its landing at which a leg bears most, and the other hip sags.
constexpr float kLoaded = 0.15F;
// The chest rolls a little against the pelvis.
constexpr float kChestRoll = -0.3F;

// The same gait, slower: the stride shortens more than it quickens, and every swing shrinks.
Gait slowed(Gait gait, float speed) {
  const float share = speed / gait.speed;
  gait.speed = speed;
  gait.seconds *= mix(1, share, 0.25F);

  for (float* size :
       {&gait.landing_pitch, &gait.lifting_pitch, &gait.swing.most_pitch, &gait.swing.early_height,
        &gait.hip_turn, &gait.chest_turn, &gait.lean, &gait.arm_swing}) {
    *size *= share;
  }
  gait.bob *= share * share;
  return gait;
}

class Stride {
 public:
  Stride(const Gait& gait, float heading)
      : gait_(gait),
        heading_(heading),
        along_(turned(kForward, heading * kDegree)),
        across_(turned(kLeft, heading * kDegree)),
        feet_{footwork(0), footwork(1)} {
    // It stands as tall as its legs allow at their longest reach.
    constexpr int kSamples = 48;
    float room = std::numeric_limits<float>::max();
    for (int sample = 0; sample < kSamples; ++sample) {
      const Posture posture = at(gait.seconds * static_cast<float>(sample) / kSamples);
      room = std::min(room, headroom(posture, gait.least_bend));
    }
    height_ = room;
  }

  Posture at(float seconds) const {
    const float phase = seconds / gait_.seconds;
    // Each is 1 when the left leg is so, and -1 when the right is.
    const float standing = cosine(kTurn * (phase - gait_.lifts / 2));
    const float leading = -cosine(kTurn * (phase - gait_.farthest_back));
    const float loaded = cosine(kTurn * (phase - kLoaded));
    const float mid_stance = 2 * standing * standing - 1;

    Posture posture;
    posture.root = along_ * (gait_.speed * seconds);
    posture.pelvis_shift = across_ * (gait_.sway * standing) +
                           kUp * (height_ + gait_.bob * mid_stance) -
                           turned(kForward * gait_.hips_back, heading_ * kChestFollows * kDegree);
    posture.pelvis = {heading_ * kHipsFollow - gait_.hip_turn * leading, gait_.lean * kPelvisLean,
                      gait_.hip_drop * loaded};
    posture.chest = {heading_ * kChestFollows + gait_.chest_turn * leading, gait_.lean,
                     kChestRoll * gait_.hip_drop * loaded};
    posture.head = {.pitch = gait_.lean * kHeadLean};

    for (std::size_t side = 0; side < kSides.size(); ++side) {
      const float forward = -kSides[side] * leading;
      posture.arms[side] = {gait_.arm.swing + gait_.arm_swing * forward, gait_.arm.spread,
                            gait_.arm.bend + gait_.elbow_swing * forward};
      posture.feet[side] = feet_[side].at(seconds);
    }
    return posture;
  }

 private:
  // The prints run on past both ends of the stride, so that its seam is like any other moment.
  Footwork footwork(std::size_t side) const {
    // Hips that are askew to the path have one side ahead, and each foot steps under its own.
    const Vec3 hip = turned(kLeft * kHipAside, heading_ * kHipsFollow * kDegree);
    const Vec3 offset = (across_ * gait_.foot_aside + along_ * dot(hip, along_)) * kSides[side];

    std::vector<Footprint> prints;
    for (int stride = -2; stride <= 2; ++stride) {
      const float phase = static_cast<float>(stride) + static_cast<float>(side) / 2;
      const auto after = [&](float share) { return (phase + share) * gait_.seconds; };

      prints.push_back({.place = along_ * (gait_.speed * after(gait_.lifts * gait_.lead)) + offset,
                        .yaw = heading_ * kFeetFollow + kToeOut * kSides[side],
                        .lands = after(0),
                        .flattens = after(gait_.flattens),
                        .rolls = after(gait_.rolls),
                        .lifts = after(gait_.lifts),
                        .landing_pitch = gait_.landing_pitch,
                        .lifting_pitch = gait_.lifting_pitch,
                        .swing = gait_.swing});
    }
    return Footwork(std::move(prints));
  }

  Gait gait_;
  float heading_;
  Vec3 along_;
  Vec3 across_;
  std::array<Footwork, 2> feet_;
  float height_ = 0;
};

// People go backwards much as a film of them going forwards does: toes down first, heel off last.
Posture in_reverse(const Stride& stride, float start, float seconds) {
  Posture posture = stride.at(start - seconds);
  const Vec3 origin = stride.at(start).root;
  posture.root -= origin;
  for (Foot& foot : posture.feet) {
    foot.ankle -= origin;
  }
  return posture;
}

SourceClip make_gait(std::string name, const Gait& gait, float heading) {
  if (std::abs(heading) <= 90) {
    const Stride stride(gait, heading);
    return record(std::move(name), gait.seconds, kSteppingKeyRate,
                  [&](float seconds) { return stride.at(seconds); });
  }

  const Stride stride(gait, heading > 0 ? heading - 180 : heading + 180);
  return record(std::move(name), gait.seconds, kSteppingKeyRate, [&](float seconds) {
    return in_reverse(stride, gait.lifts * gait.seconds, seconds);
  });
}

}  // namespace

std::vector<SourceClip> make_gaits() {
  std::vector<SourceClip> clips;
  for (const Heading& heading : kHeadings) {
    clips.push_back(
        make_gait(heading.walk_name, slowed(kWalk, heading.walk_speed), heading.degrees));
    clips.push_back(make_gait(heading.run_name, slowed(kRun, heading.run_speed), heading.degrees));

    Gait crouch = slowed(kCrouch, heading.walk_speed);
    crouch.lean = kCrouchLean;
    clips.push_back(make_gait(std::string("crouch_") + heading.walk_name, crouch, heading.degrees));
  }
  return clips;
}

}  // namespace surefoot::mannequin
