#include "examples.hpp"
#include "lab/sim/match.hpp"

namespace surefoot::test {
namespace {

struct WarpCounter : Watcher {
  void server_stepped(const StepEvent& step, double /*now*/) override {
    const State& state = step.after;
    if (state.goal.set != 0 && state.entered + 1 == state.clock) {
      ++(state_name(*action_example(), state.state) == "mantle" ? mantles : lunges);
    }
  }

  void client_received(int /*player*/, const Client& /*client*/, const Received& received,
                       double /*now*/) override {
    corrections += received.correction ? 1 : 0;
  }

  int corrections = 0;
  int mantles = 0;
  int lunges = 0;
};

TEST(Wander, WarpsOverABadNetworkWithNoCorrection) {
  // Rows of walls, each low enough to climb.
  Shapes shapes;
  shapes.floor({-50, 0, -50}, {50, 0, 50});
  for (int index = -5; index < 5; ++index) {
    const float z = 9 * static_cast<float>(index);
    shapes.box({-50, 0, z + 4}, {50, 1.2F, z + 5.5F});
  }
  const Level level{"yard", {shapes.triangles}, make_triangle_world(shapes.triangles), Position{}};
  const SimSettings settings{.characters = {action_example()},
                             .level = &level,
                             .spawns = find_spawns(level, {}, {}, 3).value(),
                             .network = network_profile("bad").value(),
                             .viewers = 0};

  WarpCounter counter;
  LabMatch(settings, counter).run(60);
  EXPECT_GT(counter.mantles, 0);
  EXPECT_GT(counter.lunges, 0);
  EXPECT_EQ(counter.corrections, 0);
}

TEST(Wander, SendsOnlyWhatACharacterReads) {
  const CharacterPtr nodder = bake_takes(R"(
    clips.idle = { file = "takes", loop = true }
    parameters.aim = { follows = "pitch", range = [-90, 90] }
    states.idle = { play = "idle" })",
                                         {straight_take("idle", 1, {})});
  for (const CharacterPtr& character : {mannequin(), action_example(), nodder}) {
    Solo solo(character);
    Bot bot(BotKind::kWander, Random(1));
    bool targets = false;
    bool pitches = false;
    for (int tick = 0; tick < 300; ++tick) {
      solo.tick(bot.next(solo.context, solo.state));
      targets = targets || solo.state.input.target.set != 0;
      pitches = pitches || solo.state.input.pitch != 0;
    }
    EXPECT_EQ(targets, character == action_example());
    EXPECT_EQ(pitches, character == nodder);
  }
}

}  // namespace
}  // namespace surefoot::test
