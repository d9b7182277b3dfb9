#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "support/files.hpp"

namespace surefoot::test {
namespace {

using Json = nlohmann::json;
using testing::StartsWith;

Json sim(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"sim", "--json", "--players", "2", "--viewers", "0"});
  const CommandResult result = run_surefoot(std::move(arguments));
  EXPECT_EQ(result.status, 0) << result.err;
  return Json::parse(result.out);
}

// What it says on refusing.
std::string refusal(std::vector<std::string> arguments) {
  const CommandResult result = run_surefoot(std::move(arguments));
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.out, "");
  return result.err;
}

TEST(Sim, BothRealCharactersShareAMatchAndOnlySplitIsCorrected) {
  SKIP_WITHOUT_DATA();
  const Json result =
      sim({"--character", source_path("examples/quaternius.toml"), "--assets",
           data_path("sets/quaternius-ual"), "--character", source_path("examples/accad.toml"),
           "--assets", data_path("sets/accad-male1"), "--mode", "predicted,split", "--network",
           "bad,spike", "--seconds", "7"});

  ASSERT_EQ(result.at("runs").size(), 4);
  for (const Json& run : result.at("runs")) {
    EXPECT_EQ(run.at("corrections").at("count") > 0, run.at("mode") == "split") << run;
    EXPECT_GT(run.at("distance_m"), 5);
  }
}

// A server that went on forwards while its client ran back would be off by decimetres.
TEST(Sim, SplitsServerReversesWhenItsClientDoes) {
  const Json result =
      sim({"--mode", "split", "--bot", "zigzag", "--level", "flat", "--seconds", "5"});

  EXPECT_GT(result.at("distance_m"), 5);
  EXPECT_LT(result.at("corrections").at("max_cm"), 10);
}

TEST(Sim, ALossyCaptureWithNoIkSaysWhyFeetSlid) {
  const ScratchFolder folder;
  const CommandResult played = run_surefoot(
      {"sim", "--json", "--mode", "lossy", "--no-ik", "--players", "2", "--viewers", "1", "--level",
       "flat", "--bot", "zigzag", "--seconds", "4", "--out", folder.path()});
  ASSERT_EQ(played.status, 0) << played.err;
  const Json metered = Json::parse(played.out).at("ik_off").at("foot_slide_cm").at("remote");

  const CommandResult diagnosed =
      run_surefoot({"diagnose", "--json", folder.path() / "client0.sfcap"});
  const Json remote = Json::parse(diagnosed.out).at("slides").at(1);

  EXPECT_EQ(remote.at("role"), "remote");
  EXPECT_EQ(remote.at("plants"), metered.at("plants"));
  EXPECT_NEAR(remote.at("total_cm").get<double>() / remote.at("plants").get<double>(),
              metered.at("mean").get<double>(), 0.01);
  EXPECT_GT(remote.at("by_cause_cm").at("codec"), 1);
  EXPECT_EQ(remote.at("hidden_by_ik_cm").at("blending"), 0);
  EXPECT_EQ(remote.at("worst").at(0).at("state"), "move");
}

TEST(Sim, ABadOptionIsNamed) {
  EXPECT_THAT(refusal({"simulate", "--json"}), StartsWith("error: simulate: no such command"));
  EXPECT_THAT(refusal({"sim", "--netwrk", "bad"}), StartsWith("error: --netwrk: no such"));
  EXPECT_THAT(refusal({"sim", "--tick-rate", "19"}), StartsWith("error: --tick-rate 19: out of"));
  EXPECT_THAT(refusal({"sim", "--character", "mannequin", "--assets", "a", "--assets", "b"}),
              StartsWith("error: --assets is given 2 times"));
}

}  // namespace
}  // namespace surefoot::test
