// Clips with known answers, and measures of baked ones.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "import/bake/bake.hpp"

namespace surefoot::test {

// A track through `value_at`, with `spans + 1` even keys.
Track translation_track(JointIndex joint, float seconds, int spans,
                        const std::function<Vec3(float)>& value_at);
Track rotation_track(JointIndex joint, float seconds, int spans,
                     const std::function<Quat(float)>& value_at);

// Two legs on a pelvis, which step once each a second on flat feet, the left landing at 0.
struct Walker {
  static constexpr float kBone = 0.45F;  // thigh and shin
  static constexpr float kAnkleHeight = 0.08F;
  static constexpr float kFootLength = 0.14F;  // from ankle to toe, along the floor

  float seconds = 1;
  Vec3 velocity{0, 0, 1};  // in its own frame; zero stands still
  float stance = 0.6F;     // the share of a stride for which a foot is down
  bool in_place = false;
  bool has_toes = true;
  // A pelvis, then thigh, shin, foot and toe, with {} for "Left" or "Right".
  std::vector<std::string> names{"Hips", "{}UpLeg", "{}Leg", "{}Foot", "{}ToeBase"};
  std::array<std::string, 2> sides{"Left", "Right"};

  // Where the capture stage had it.
  float heading = 0;
  Vec3 origin;
  float units_per_metre = 1;

  // Flaws.
  float slide = 0;   // m/s that planted feet creep forward
  float sink = 0;    // metres, in the middle of each stance
  float slope = 0;   // of the floor, along the way
  float jitter = 0;  // metres, at most, on each axis of each foot
};
Source source_of(const Walker& walker);

// For the first take of `source`.
ClipRecipe recipe_for(const Source& source, bool loops);

// Fails the test on an error.
BakedClips bake(const std::vector<ClipRecipe>& recipes, const RigRecipe& rig = {});
// Fails the test if there is none.
std::string bake_error(const std::vector<ClipRecipe>& recipes, const RigRecipe& rig = {});

BakedClips bake_walker(const Walker& walker, bool loops = true);
Warnings warnings_of(const std::vector<ClipRecipe>& recipes);

// Of the first clip: each point has a contact, and is right to a millimetre.
void expect_planted(const BakedClips& baked);

// Every joint over the ground, with keys interpolated as the runtime does.
std::vector<Transform> played(const Skeleton& skeleton, const Clip& clip, double seconds);

// The worst of a clip, in metres, on and between its keys.
struct Footing {
  float slide = 0;  // of a point in contact, from where it landed
  float hover = 0;  // of a point in contact, above or below the floor
  float sink = 0;   // of any point
};
Footing footing_of(const Skeleton& skeleton, const Rig& rig, const Clip& clip);

// The largest acceleration of a point that is sampled at 60 Hz between two times.
float peak_acceleration(const std::function<Vec3(float)>& point_at, float from, float to);

}  // namespace surefoot::test

#define EXPECT_AT(actual, x, y, z, tolerance) EXPECT_LE(distance(actual, {x, y, z}), tolerance)
