#include <gmock/gmock.h>

#include "asset/serialise.hpp"
#include "lab/mannequin/mannequin.hpp"
#include "match/bout.hpp"

namespace surefoot::test {
namespace {

using testing::HasSubstr;

// `lines` begin on line 7.
Result<BakedCharacter> bake_with(const std::string& lines, Warnings& warnings) {
  static const Source source{
      "takes", {{"root"}, {"limb", 0, {kUp}}}, {straight_take("act", 1, {})}, 1.0F};
  return bake_character(
      R"(version = 1
rig.root = "root"
clips.act = { file = "takes" }
layers.arms.mask = "limb"
states.act = { play = "act" }
states.lowered = { layer = "arms" }
)" + lines,
      "hero.toml", [](const std::string&, Warnings&) { return Result<Source>(source); }, warnings);
}

TEST(CombatFile, AMistakeIsNamedWithItsFileAndLine) {
  const std::string ray = R"(attacks.a = { state = "act", active = [0, 1], range = 5, )";
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"(hitboxes.a = { joints = "lmb", radius = 0.1 })", "limb"},
           {R"(hitboxes.a = { joints = "limb" })", "radius"},
           {R"(hitboxes.a = { joints = ["root", "limb", "root"], radius = 1 })", "lists 3"},
           {R"(hitboxes.a = { joints = "limb", radius = 1, offsets = [0, 1, 0] })", "each end"},
           {R"(attacks.a = { state = "akt", active = [0, 1], range = 5 })", "akt"},
           {R"(attacks.a = { state = "lowered", active = [0, 1], range = 5 })", "plays nothing"},
           {R"(attacks.a = { state = "act", active = [0.5, 0.2], range = 5 })", "earlier time"},
           {R"(attacks.a = { state = "act", active = 0.5, range = 5 })", "two times"},
           {ray + "radius = 1 }", "is a ray"},
           {ray + "knockback = 3 }", "three numbers"},
           {ray + "hit_stop = 6 }", "hit_stop"},
           {ray + "guarded = { stunn = 1 } }", "stunn"},
           {ray + R"(hold = { state = "held" } })", "offset"},
           {ray + R"(hold = { state = "held", offset = [0, 1, 1] } })", "does not lift"},
           {ray + R"(hold = { state = "lowered", offset = [0, 0, 1] } })", "plain base state"},
           {R"(states.b = { layer = "arms", play = "act", guard = 60 })", "guard"},
           {R"(combat.health = "life")", "life"},
           {R"(transitions = [{ from = "act", to = "act", when = "seized and grounded" }])",
            "seized"},
       }) {
    Warnings warnings;
    const Result<BakedCharacter> baked = bake_with(line, warnings);
    ASSERT_FALSE(baked) << line;
    EXPECT_THAT(baked.error(), testing::AllOf(HasSubstr("hero.toml:7"), HasSubstr(cause)));
  }
}

TEST(CombatFile, CombatThatWouldDoNothingIsAWarning) {
  const std::string attack =
      "attacks.a = { state = \"act\", active = [0, 1], range = 5, stun = 1 }\n";
  for (const auto& [more, cause] :
       {std::pair{"", "no hitboxes"},
        {R"(hitboxes.a = { joints = "limb", radius = 1 })", "reads \"stunned\""}}) {
    Warnings warnings;
    ASSERT_TRUE(bake_with(attack + more, warnings));
    EXPECT_THAT(warnings,
                testing::Contains(testing::AllOf(HasSubstr("hero.toml:7"), HasSubstr(cause))));
  }
}

TEST(CombatFile, ADamagedAssetIsRefused) {
  const std::vector<void (*)(Combat&)> damages{
      [](Combat& combat) { combat.hitboxes[0].shape.joints[1] = 2; },
      [](Combat& combat) { combat.hitboxes[0].shape.radius = -1; },
      [](Combat& combat) { combat.attacks[0].volume.joints[0] = 2; },
      [](Combat& combat) { combat.attacks[0].state = 200; },
      [](Combat& combat) { combat.attacks[0].end = 0.1F; },
      [](Combat& combat) { combat.attacks[0].on_guard.knockback.x = 1e9F; },
      [](Combat& combat) { combat.attacks[2].hold->offset.z = 1e9F; },
      [](Combat& combat) { combat.defences.pop_back(); },
      [](Combat& combat) {
        combat.defences[0].invulnerable = {0.5F, 0.2F};
      },
      [](Combat& combat) { combat.health = 1; },
      [](Combat& combat) { combat.mass = 0; },
  };

  EXPECT_TRUE(deserialise_character(serialise_character(*boxer())).value);
  for (std::size_t index = 0; index < damages.size(); ++index) {
    Character damaged = *boxer();
    damages[index](damaged.combat);
    EXPECT_FALSE(deserialise_character(serialise_character(damaged)).value) << index;
  }
}

}  // namespace
}  // namespace surefoot::test
