#include <gtest/gtest.h>

#include "evidence/pose_evidence.hpp"
#include "import/character/character_file.hpp"
#include "math/rotation.hpp"
#include "support/files.hpp"
#include "support/solo.hpp"
#include "surefoot/pose.hpp"

namespace surefoot::test {
namespace {

// Quaternius jogs, and holds a pistol on one layer and adds its recoil on another.
CharacterPtr gunner(const std::string& space) {
  std::string text = R"(version = 1
    inputs.buttons = ["aim", "fire"]
    parameters.tilt = { follows = "pitch", range = [-90, 90] }
    blends.aim = { by = "tilt", points = [
      { play = "down", at = -90 }, { play = "level", at = 0 }, { play = "up", at = 90 }] }
    layers.upper = { mask = "DEF-spine.001", feather = 3, space = ")" +
                     space + R"(" }
    layers.recoil = { mask = "DEF-spine.002", mode = "additive", reference = "shoot" }
    states.jog = { play = "jog" }
    states.lowered = { layer = "upper" }
    states.aim = { layer = "upper", play = "aim" }
    states.calm = { layer = "recoil" }
    states.shoot = { layer = "recoil", play = "shoot" }
    transitions = [
      { from = "lowered", to = "aim", when = "aim" },
      { from = "calm", to = "shoot", when = "fire", blend = 0 },
    ]
  )";
  for (const char* clip :
       {R"(jog = { take = "Jog_Fwd_Loop", loop = true)",
        R"(down = { take = "Pistol_Aim_Down", loop = true)",
        R"(level = { take = "Pistol_Aim_Neutral", loop = true)",
        R"(up = { take = "Pistol_Aim_Up", loop = true)", R"(shoot = { take = "Pistol_Shoot")"}) {
    text += std::string("clips.") + clip + ", file = \"AnimationLibrary_Godot_Standard.gltf\" }\n";
  }

  Warnings warnings;
  const Result<BakedCharacter> baked = bake_character(
      text, "gunner.toml", open_from_disk({}, data_path("sets/quaternius-ual")), warnings);
  if (!baked) {
    throw std::runtime_error(baked.error());
  }
  return baked->character;
}

struct Gunplay {
  std::vector<Vec3> barrels;  // the right hand's direction, on each tick of a second
  std::vector<std::uint64_t> legs;
  Position end;
};

Gunplay jog_with(const CharacterPtr& character, const Input& input, std::uint16_t later = 0) {
  const std::span<const std::string> names = joint_names(*character);
  const std::size_t hand = std::find(names.begin(), names.end(), "DEF-hand.R") - names.begin();
  std::vector<Transform> joints(names.size());
  Poser poser(character, 60);
  Solo solo(character);
  solo.run(0.5, input);

  Gunplay play;
  Input held = input;
  held.buttons |= later;
  for (int tick = 0; tick < 60; ++tick) {
    solo.tick(held);
    poser.pose(solo.state, 0, joints);
    play.barrels.push_back(joints.at(hand).rotation * kUp);
    const std::vector<Leg>& legs = character->rig.legs;
    play.legs.push_back(hash_pose(std::array{joints[legs[0].toe], joints[legs[1].toe]}));
  }
  play.end = solo.state.position;
  return play;
}

float widest_degrees(const std::vector<Vec3>& directions) {
  float widest = 0;
  for (const Vec3 direction : directions) {
    widest = std::max(widest, length(rotation_vector(rotation_between(directions[0], direction))));
  }
  return widest / kDegree;
}

TEST(RealLayers, APistolHoldsItsAimAndRecoilsOverAJog) {
  SKIP_WITHOUT_DATA();
  const CharacterPtr character = gunner("model");
  const Gunplay plain = jog_with(character, {});
  const Gunplay aimed = jog_with(character, {.buttons = 1});
  const Gunplay fired = jog_with(character, {.buttons = 1}, 2);
  const Gunplay swayed = jog_with(gunner("local"), {.buttons = 1});
  RecordProperty("model_degrees", std::to_string(widest_degrees(aimed.barrels)));
  RecordProperty("local_degrees", std::to_string(widest_degrees(swayed.barrels)));
  RecordProperty("recoil_degrees", std::to_string(widest_degrees(fired.barrels)));

  EXPECT_GT(aimed.barrels[0].z, 0.9F);
  EXPECT_LT(widest_degrees(aimed.barrels), 0.5F);
  EXPECT_GT(widest_degrees(swayed.barrels), 2);
  EXPECT_GT(widest_degrees(fired.barrels), 5);
  EXPECT_GT(jog_with(character, {.buttons = 1, .pitch = 8192}).barrels[0].y, 0.5F);
  EXPECT_LT(jog_with(character, {.buttons = 1, .pitch = -8192}).barrels[0].y, -0.5F);

  EXPECT_EQ(fired.legs, plain.legs);
  EXPECT_EQ(fired.end, plain.end);
}

}  // namespace
}  // namespace surefoot::test
