#include "import/character/character_file.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "lab/mannequin/mannequin.hpp"
#include "support/files.hpp"
#include "surefoot/import.hpp"

namespace surefoot {
namespace {

// Nothing here is in alphabetical order, which is how a TOML table would hold it.
constexpr std::string_view kFile = R"toml(version = 1
[inputs]
buttons = ["jump", "attack"]
[clips]
walk = { file = "m", take = "walk", loop = true }
run = { file = "m", take = "run", loop = true }
left = { file = "m", take = "strafe_left", loop = true }
leap = { file = "m", take = "jump", airborne = true }
[parameters]
side = { follows = "move_right * 4", range = [-4, 4] }
pace = { follows = "move * 4", range = [0, 4], half_life = 0.1 }
[blends.ahead]
by = "pace"
points = [{ play = "run" }, { play = "walk" }]
[states]
stroll = { play = "ahead", face = "move" }
air = { play = "leap", launch = 5 }
[[transitions]]
from = ["stroll", "air"]
to = "air"
when = "pressed(jump)"
[[transitions]]
from = "air"
to = "stroll"
when = "grounded"
)toml";

struct Baking {
  explicit Baking(std::string_view text)
      : result(bake_character(
            text, "hero.toml",
            [this](const std::string& /*name*/, Warnings& /*warnings*/) {
              static const Source kSource = mannequin_source();
              ++opened;
              return kSource;
            },
            warnings)) {}

  std::string error() const { return result ? "" : result.error(); }
  const Graph& graph() const { return result.value().character->graph; }

  int opened = 0;
  Warnings warnings;
  Result<BakedCharacter> result;
};

std::string edited(std::string_view from, std::string_view to) {
  std::string text(kFile);
  return text.replace(text.find(from), from.size(), to);
}

std::string extended(std::string_view more) {
  return std::string(kFile) + std::string(more);
}

// `pattern` once for each number from 1, which is its {0}. Its {1} is the number before.
std::string repeated(std::string_view pattern, int count) {
  std::string text;
  for (int number = 1; number <= count; ++number) {
    text += fmt::format(fmt::runtime(pattern), number, number - 1);
  }
  return text;
}

void expect_error(const std::string& text, int line, std::string_view part) {
  const std::string error = Baking(text).error();
  EXPECT_TRUE(error.starts_with(fmt::format("hero.toml:{}: ", line))) << error << " / " << part;
  EXPECT_NE(error.find(part), std::string::npos) << error << " / " << part;
}

TEST(CharacterFile, KeepsTheFilesOrderAndFillsInDefaults) {
  const Baking baking(kFile);
  ASSERT_EQ(baking.error(), "");
  const Graph& graph = baking.graph();

  EXPECT_EQ(baking.opened, 1);
  EXPECT_EQ(baking.warnings, Warnings{});
  EXPECT_EQ(baking.result->character->name, "hero");
  EXPECT_EQ(baking.result->character->clips[0].name, "walk");
  EXPECT_EQ(graph.parameters[0].name, "side");

  const GraphState& stroll = graph.states[graph.first_state];
  EXPECT_EQ(stroll.name, "stroll");
  EXPECT_TRUE(stroll.loops);
  EXPECT_EQ(stroll.steps, 2U);
  EXPECT_EQ(stroll.parameter_mask, 0b10);
  EXPECT_EQ(stroll.drive.facing, Facing::kMove);
  EXPECT_FLOAT_EQ(stroll.drive.turn_rate, 2 * kTurn);

  EXPECT_EQ(graph.states[1].drive.launch_speed, 5);
  EXPECT_EQ(graph.states[1].transitions, (std::vector<std::uint16_t>{0, 1}));
  EXPECT_FLOAT_EQ(graph.transitions[0].seconds, 0.2F);
  EXPECT_FALSE(graph.transitions[0].carries);
  EXPECT_TRUE(graph.transitions[1].carries);
}

TEST(CharacterFile, ReadsTheOptionalKeys) {
  const Baking baking("start = \"air\"\n" + extended(R"(blend = 1
style = "crossfade"
carry = false
start = 1
[body]
radius = 0.4
height = 1.1
step_height = 0.3
slope_limit = 60
[clips.half]
file = "m"
take = 1
from = 0.25
to = 0.75
forward = 90
)"));
  ASSERT_EQ(baking.error(), "");

  const Transition& transition = baking.graph().transitions[1];
  EXPECT_EQ(baking.graph().first_state, 1);
  EXPECT_EQ(transition.seconds, 1);
  EXPECT_EQ(transition.style, Transition::Style::kCrossFade);
  EXPECT_FALSE(transition.carries);
  EXPECT_EQ(transition.entry.start, 65535.0F / 65536);
  EXPECT_NEAR(baking.result->character->body.slope_limit_cosine, 0.5, 1e-6);

  // Half a second of the 1.4 m/s walk, turned to the left.
  const Clip& half = baking.result->character->clips.back();
  EXPECT_LT(distance(half.root.back().translation, {0.7F, 0, 0}), 1e-3);
}

TEST(CharacterFile, PointsStandAtTheirClipsVelocitiesAndBlendsNest) {
  const Baking baking(extended(R"([states.roam]
play = "around"
[blends.around]
by = ["side", "pace"]
points = [{ play = "walk" }, { play = "left" }, { play = "ahead", at = [2, 0] }]
)"));
  ASSERT_EQ(baking.error(), "");
  const Graph& graph = baking.graph();

  const Motion& line = graph.motions[graph.states[0].motion];
  EXPECT_NEAR(line.points[0].x, 1.4, 1e-3);
  EXPECT_EQ(line.points[1].x, 4);
  EXPECT_EQ(graph.motions[line.points[1].motion].clip, 1);

  const Motion& plane = graph.motions[graph.states[2].motion];
  EXPECT_EQ(plane.points[0].x, -1.25);
  EXPECT_NEAR(plane.points[1].y, 1.4, 1e-3);
  EXPECT_EQ(plane.points[2].motion, graph.states[0].motion);
  EXPECT_EQ(plane.triangles.size(), 1U);
  EXPECT_EQ(graph.states[2].parameter_mask, 0b11);

  ASSERT_EQ(baking.warnings.size(), 1U);
  EXPECT_TRUE(baking.warnings[0].starts_with("hero.toml:26: state \"roam\" cannot be reached"));
}

TEST(CharacterFile, AOneShotThatNothingLeavesIsAWarning) {
  const Baking baking(kFile.substr(0, kFile.rfind("[[transitions]]")));
  EXPECT_TRUE(baking.warnings.empty());

  const std::string text(kFile.substr(0, kFile.rfind("from = [")));
  const Baking stuck(text + "from = 'stroll'\nto = 'air'\nwhen = 'jump'");
  ASSERT_EQ(stuck.warnings.size(), 1U);
  EXPECT_TRUE(stuck.warnings[0].starts_with("hero.toml:17: state \"air\" plays once"));
}

TEST(CharacterFile, AMistypedKeyOrNameGetsTheNearest) {
  expect_error(edited("[states]", "[state]"), 15, "did you mean \"states\"?");
  expect_error(edited("half_life", "halflife"), 11, "did you mean \"half_life\"?");
  expect_error(edited("{ play = \"run\"", "{ paly = \"run\""), 14, "did you mean \"play\"?");
  expect_error(edited("take = \"run\"", "take = \"Run\""), 6, "did you mean \"run\"?");
  expect_error(edited("play = \"leap\"", "play = \"lep\""), 17, "did you mean \"leap\"?");
  expect_error(edited("to = \"air\"", "to = \"sky\""), 20, R"(use "stroll" or "air")");
  expect_error(edited("by = \"pace\"", "by = \"speed\""), 13, "unknown parameter \"speed\"");
  expect_error(edited("(jump)", "(jmup)"), 21, "did you mean \"jump\"?");
  expect_error(edited("face = \"move\"", "face = true"), 16,
               R"("none", "move", "look" or "target")");
}

TEST(CharacterFile, ABadValueIsNamedWithWhatWouldDo) {
  expect_error("", 1, "version = 1");
  expect_error(edited("version = 1", "version = 2\nlayers = 3"), 1, "is version 2");
  expect_error(edited("to = \"air\"", "to = air"), 20, "not valid TOML");
  expect_error(edited("\"grounded\"", "\u201Cgrounded\u201D"), 25, "straight quotes");
  expect_error(edited("launch = 5", "launch = \"5\""), 17, "write a number");
  expect_error(edited("launch = 5", "launch = nan"), 17, "use 0 to 250 m/s");
  expect_error(extended("blend = 200"), 26, "use 0 to 10 seconds");
  expect_error(edited("[0, 4]", "[4, 0]"), 11, "lower end first");
  expect_error(edited("when = \"grounded\"", ""), 22, "has no \"when\"");
  expect_error(edited("take = \"run\", ", ""), 6, "names none");
  expect_error(edited("take = \"run\"", "take = 1.5"), 6, "whole number from 0 to ");
  expect_error(edited("take = \"run\"", "from = 2, to = 1"), 6, "later than");
  expect_error(extended("[body]\nheight = 0.9"), 26, "step_height + 2 * radius, which is 1");
  expect_error(extended("[rig]\nleft_leg = [\"a\", \"b\"]"), 27, "3 or 4 joints");
}

TEST(CharacterFile, NamesMayNotClash) {
  expect_error(edited("\"attack\"]", "\"jump\"]"), 3, "already the name of a button");
  expect_error(edited("\"attack\"]", "\"heavy attack\"]"), 3, "could not name");
  expect_error(edited("side =", "speed ="), 10, "already has a meaning");
  expect_error(edited("side =", "attack ="), 10, "already the name of a button");
  expect_error(edited("blends.ahead", "blends.walk"), 12, "both a clip and a blend");
}

TEST(CharacterFile, ABlendThatCannotPlayIsRefused) {
  const std::string_view run = "{ play = \"run\" }";
  expect_error(edited(run, "{ play = \"leap\" }"), 14, "with the one-shot \"leap\"");
  expect_error(edited(run, "{ play = \"ahead\", at = 1 }"), 14, "(ahead -> ahead)");
  expect_error(edited(run, "{ play = \"ahead\" }"), 14, "give the point an \"at\"");
  expect_error(edited(run, "{ play = \"run\", at = 1.4 }"), 14, "both stand at 1.4");
  expect_error(edited(run, "{ play = \"run\", at = [0, 1] }"), 14, "like at = 1.5");
  expect_error(edited(run, "{ play = \"run\", at = 400 }"), 14, "far outside the range");
  expect_error(extended(R"([blends.flat]
by = ["side", "pace"]
points = [{ play = "walk" }, { play = "run" }, { play = "left", at = [0, 0] }])"),
               26, "lie on one line");
}

TEST(CharacterFile, LimitsAreStated) {
  expect_error(edited("\"attack\"]", repeated("\"b{0}\",", 16) + "]"), 3, "limit is 16");
  expect_error(extended(repeated("[parameters.p{0}]\n", 7)), 32, "limit is 8");
  expect_error(extended(repeated("[states.s{0}]\n", 254)), 279, "limit is 255");
  expect_error(std::string(2'000'000, ' '), 1, "1 MiB");
  expect_error(repeated("a.", 50'000) + "a = 1", 1, "split it");

  // Each of these weighs one clip more than the last.
  const std::string_view layer =
      "[blends.b{0}]\nby = 'pace'\npoints = [{{ play = 'run' }}, {{ play = 'b{1}', at = 0 }}]\n";
  const std::string base = "[clips.b0]\nfile = 'm'\ntake = 'walk'\nloop = true\n";
  EXPECT_EQ(Baking(extended(base + repeated(layer, 11))).error(), "");
  expect_error(extended(base + repeated(layer, 12)), 63, "13 clips at once");

  const std::string_view own_layer =
      "[parameters.p{0}]\nfollows = 1\n[blends.b{0}]\nby = 'p{0}'\n"
      "points = [{{ play = 'run' }}, {{ play = 'b{1}', at = 0 }}]\n";
  expect_error(edited("play = \"leap\"", "play = \"b4\"") + base + repeated(own_layer, 4), 19,
               "blend by 5 parameters");
}

TEST(LoadCharacter, FindsClipsBesideTheFileOrInTheAssetsFolder) {
  const test::ScratchFolder here;
  const test::ScratchFolder assets;
  const std::filesystem::path file = here.write(
      "cart.toml",
      "\xEF\xBB\xBFversion = 1\r\n[rig]\r\nscale = 1\r\n[clips.roll]\r\nfile = 'roll.bvh'\r\n"
      "[states.rolling]\r\nplay = 'roll'\r\n");
  constexpr std::string_view kClip =
      "HIERARCHY\nROOT cart\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n"
      "End Site\n{\nOFFSET 0 1 0\n}\n}\nMOTION\nFrames: 2\nFrame Time: 1\n0 0 0\n0 0 2\n";

  const Loaded<CharacterPtr> missing = load_character(file);
  EXPECT_EQ(missing.value, nullptr);
  EXPECT_TRUE(missing.error.starts_with(file.string() + ":5: ")) << missing.error;
  EXPECT_NE(missing.error.find("--assets"), std::string::npos) << missing.error;

  assets.write("roll.bvh", kClip);
  const Loaded<CharacterPtr> loaded = load_character(file, assets.path());
  ASSERT_EQ(loaded.error, "");
  EXPECT_EQ(state_name(*loaded.value, 0), "rolling");

  here.write("roll.bvh", kClip);
  EXPECT_EQ(load_character(file).error, "");
}

TEST(CharacterFile, ABodyCollidesWithTheGroupsThatItNames) {
  const auto baked = [](const char* groups) {
    return Baking(std::string(kFile) + "[body]\ncollides = " + groups);
  };
  EXPECT_EQ(baked("[0, 2, 15]").result.value().character->body.collides, 0x8005);
  EXPECT_NE(baked("[1.5]").error().find("a whole number from 0 to 15"), std::string::npos);
  EXPECT_NE(baked("16").error().find("hero.toml:27"), std::string::npos);
}

}  // namespace
}  // namespace surefoot
