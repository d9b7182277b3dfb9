#include <gmock/gmock.h>

#include "capture/reader.hpp"
#include "cli/command.hpp"
#include "evidence/pose_evidence.hpp"
#include "import/read/bytes.hpp"
#include "math/rotation.hpp"
#include "report/captures/shown_pose.hpp"
#include "report/page.hpp"
#include "report/report.hpp"
#include "support/files.hpp"

namespace surefoot::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class ViewCommand : public testing::Test {
 protected:
  void SetUp() override {
    if (!require_page()) {
      GTEST_SKIP() << "skipped: this build has no page";
    }
  }

  std::string file(std::string_view name) const { return folder_.path() / name; }

  void record(std::string_view name, std::vector<std::string> options = {}) {
    options.insert(options.begin(),
                   {"sim", "--players", "2", "--seconds", "2", "--fps", "30", "--out", file(name)});
    const CommandResult result = run_surefoot(std::move(options));
    ASSERT_EQ(result.status, 0) << result.err;
  }

  std::vector<std::string> runs_of(std::vector<std::string> files) {
    Warnings warnings;
    const Result<WrittenReport> report = write_report({std::move(files)}, file("r.html"), warnings);
    if (!report) {
      return {report.error()};
    }
    std::vector<std::string> names;
    for (const ReportedRun& run : report->runs) {
      names.push_back(run.name);
    }
    return names;
  }

  ScratchFolder folder_;
};

TEST_F(ViewCommand, SortsFilesAndFoldersIntoRuns) {
  record("both", {"--mode", "split,predicted", "--level", "flat"});
  const std::string split = file("both/split-bad/");
  std::filesystem::create_directory(file("elsewhere"));
  std::filesystem::copy(split + "client0.sfcap", file("elsewhere"));

  EXPECT_THAT(runs_of({file("both")}), ElementsAre("predicted-bad", "split-bad"));
  EXPECT_THAT(runs_of({split + "server.sfcap", file("both/predicted-bad/client1.sfcap"), split}),
              ElementsAre("split-bad", "predicted-bad"));
  EXPECT_THAT(runs_of({split + "server.sfcap", file("elsewhere")}), ElementsAre("split-bad"));
  EXPECT_THAT(runs_of({split, file("elsewhere")}), ElementsAre("split-bad", "elsewhere (split)"));
}

TEST_F(ViewCommand, TakesAFolderOfFoldersOfTraces) {
  for (const char* name : {"logs/a/server.csv", "logs/a/client.csv", "logs/b/server.csv"}) {
    folder_.write(name, "tick,move.x,move.y,move.z\n1,0,0,0\n2,0,0,0.1\n3,0,0,0.2\n");
  }
  EXPECT_THAT(runs_of({file("logs")}), ElementsAre("a", "b"));
}

TEST_F(ViewCommand, RefusesBadInputAndKeepsTheOldReport) {
  record("match", {"--level", "flat"});
  const std::string match = file("match");
  const std::string report = folder_.write("report.html", "yesterday's");
  const std::string trace = folder_.write("server.csv", "tick,move.x\n1,0\n2,1\n");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{match, "--from", "9", "-o", report}, "it lasts 2.00 s"},
      {{match, "--from", "-1", "-o", report}, "--from -1"},
      {{match, "--from", "1", "--to", "1", "-o", report}, "--to 1"},
      {{file("absent.sfcap"), "-o", report}, "absent.sfcap: no such file"},
      {{folder_.write("broken.sfcap", "not a capture"), "-o", report}, "broken.sfcap"},
      {{match, "-o", file("absent/report.html")}, "absent/report.html"},
      {{match, "-o", match + "/server.sfcap"}, "a capture's name"},
      {{trace, "-o", trace}, "a file that it is made from"}};

  for (auto [arguments, cause] : cases) {
    arguments.insert(arguments.begin(), "view");
    const CommandResult result = run_surefoot(arguments);
    EXPECT_EQ(result.status, 2) << cause;
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
  EXPECT_EQ(read_bytes(report), "yesterday's");
  EXPECT_FALSE(std::filesystem::exists(report + ".1.partial"));
}

TEST_F(ViewCommand, EmbedsTheLicencesInAScriptThatNothingEndsEarly) {
  const std::string script(kPageScript);
  EXPECT_THAT(script, HasSubstr("three.js authors"));
  EXPECT_THAT(script, HasSubstr("Leon Sorokin"));
  EXPECT_THAT(script, Not(HasSubstr("</script")));
  EXPECT_THAT(script, Not(HasSubstr("<!--")));
}

TEST_F(ViewCommand, RebuildsLegsWhereTheyWereDisplayedOnStairs) {
  record("stairs", {"--level", "stairs", "--bot", "straight"});
  Result<CaptureReader> capture = CaptureReader::open(file("stairs/client0.sfcap"));
  ASSERT_TRUE(capture) << capture.error();
  const CharacterPtr character = capture->assets().characters.front();
  report::ShownPoser poser(character, capture->header().tick_rate, capture->world());

  float moved_by_ik = 0;
  float missed = 0;
  while (const Event* event = capture->next().value()) {
    const auto* frame = std::get_if<FrameEvent>(&event->body);
    if (frame == nullptr) {
      continue;
    }
    const std::span<const Transform> local = poser.pose(*frame);
    EXPECT_TRUE(poser.matched());
    std::vector<Transform> joints(local.begin(), local.end());
    to_model_space(character->skeleton.parents, joints);

    const BothLegs legs = leg_points(character->rig, joints);
    for (std::size_t side = 0; side < kLegCount; ++side) {
      for (const auto point : {&LegPoints::hip, &LegPoints::knee, &LegPoints::ankle,
                               &LegPoints::heel, &LegPoints::ball}) {
        const Vec3 shown = frame->after_ik[side].*point;
        moved_by_ik = std::max(moved_by_ik, distance(frame->before_ik[side].*point, shown));
        missed = std::max(missed, distance(legs[side].*point, shown));
      }
    }
  }
  EXPECT_GT(moved_by_ik, 0.1F);
  EXPECT_LT(missed, 0.0005F);
}

// The sanitizers would take half a minute over it.
#ifdef NDEBUG
TEST_F(ViewCommand, FitsHalfAMinuteOfFourSkinnedPlayersInTenMegabytes) {
  SKIP_WITHOUT_DATA();
  const CommandResult played =
      run_surefoot({"sim", "--character", source_path("examples/quaternius.toml"), "--assets",
                    data_path("sets/quaternius-ual"), "--fps", "60", "--out", file("match")});
  ASSERT_EQ(played.status, 0) << played.err;

  const CommandResult result = run_surefoot({"view", file("match"), "-o", file("report.html")});
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_LE(std::filesystem::file_size(file("report.html")), 10'000'000U);
}
#endif

}  // namespace
}  // namespace surefoot::test
