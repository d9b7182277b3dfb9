#include "diagnose/traces/traces.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "diagnose/toy_engine.hpp"
#include "import/read/files.hpp"
#include "math/random.hpp"
#include "math/scalar.hpp"
#include "support/files.hpp"

namespace surefoot::test {
namespace {

using Fault = ToyFault;

struct Case {
  Fault fault;
  std::string_view stage;
  std::uint32_t ticks_late = 0;  // until it has grown past what could be innocent
};

constexpr std::array<Case, 13> kCases{{{Fault::kNone, "none"},
                                       {Fault::kLostInput, "input"},
                                       {Fault::kLateState, "machine"},
                                       {Fault::kSlowBlend, "blend"},
                                       {Fault::kStickDriven, "root"},
                                       {Fault::kClientWall, "move"},
                                       {Fault::kStaleDelta, "codec"},
                                       {Fault::kDisplayJump, "interp", 24},
                                       {Fault::kDisplayDrift, "interp", 130},
                                       {Fault::kWrongJoint, "pose"},
                                       {Fault::kSlidingFoot, "ik"},
                                       {Fault::kOtherContent, "assets"},
                                       {Fault::kSkippedTicks, "clock", 3}}};

Diagnosis diagnosed(const std::vector<TraceText>& texts, const TraceOptions& options = {}) {
  Warnings warnings;
  const Result<Diagnosis> diagnosis = diagnose_traces(texts, options, warnings);
  EXPECT_TRUE(diagnosis) << diagnosis.error();
  return diagnosis.value_or(Diagnosis{});
}

testing::AssertionResult names(const Diagnosis& diagnosis, std::string_view stage) {
  return testing::AssertionResult(stage_name(diagnosis.stage()) == stage)
         << "wanted " << stage << ", got " << stage_name(diagnosis.stage()) << ": "
         << diagnosis.explanation();
}

bool notes(const Diagnosis& diagnosis, std::string_view words) {
  return std::any_of(diagnosis.notes.begin(), diagnosis.notes.end(),
                     [&](const std::string& note) { return note.find(words) != note.npos; });
}

ToyLogs three_values(ToyLogs logs) {
  logs.server = logs.server.only({"move.x", "move.y", "move.z"});
  logs.client = logs.client.only({"move.x", "move.y", "move.z", "root"});
  return logs;
}

// Centimetres, degrees, and Z up with X forward.
void as_unreal(ToyLog& log) {
  for (std::string& name : log.names) {
    const std::size_t axis = std::string_view("xyz").find(name.back());
    if (axis != std::string_view::npos) {
      log.change(name, [](double metres) { return metres * 100; });
    }
  }
  log.change("move.yaw", [](double yaw) { return yaw * 180 / std::numbers::pi; });
  for (std::string& name : log.names) {
    const std::size_t axis = std::string_view("xyz").find(name.back());
    name.back() = axis != std::string_view::npos ? "yzx"[axis] : name.back();
  }
}

TEST(TracesByTick, NameEachFaultAtItsTickAndNothingElse) {
  const std::array<ToyMatch, 3> games{{{.seed = 1},
                                       {.seed = 2, .rate = 30, .speed = 1.2, .smoothing = 0.05},
                                       {.seed = 3, .rate = 120, .speed = 5, .corrects = false}}};
  for (ToyMatch match : games) {
    for (const Case& tried : kCases) {
      match.fault = tried.fault;
      SCOPED_TRACE(fmt::format("seed {}, fault {}", match.seed, static_cast<int>(tried.fault)));
      const ToyLogs logs = play_toy(match);
      const Diagnosis diagnosis = diagnosed(logs.texts());

      EXPECT_TRUE(names(diagnosis, tried.stage));
      if (const Incident* verdict = diagnosis.verdict()) {
        EXPECT_GE(*verdict->first.tick, logs.fault_tick);
        EXPECT_LE(*verdict->first.tick, logs.fault_tick + tried.ticks_late);
        EXPECT_EQ(diagnosis.defects, 1U) << diagnosis.incidents.back().explanation;
      }
    }
  }
}

TEST(TracesByTick, RoundedAndThinnedNeverNameAWrongStage) {
  std::size_t decided = 0;
  for (const Case& tried : kCases) {
    for (const std::uint64_t seed : {4, 5, 6}) {
      ToyLogs logs = play_toy({.seed = seed, .fault = tried.fault});
      Random random(seed);
      for (ToyLog* log : {&logs.server, &logs.client}) {
        std::erase_if(log->rows, [&](const std::vector<double>& row) {
          return seed == 4 ? random.chance(0.2)
                           : static_cast<std::uint64_t>(row[0]) % (seed - 3) != 0;
        });
      }

      const Diagnosis diagnosis = diagnosed(logs.texts(3));
      if (diagnosis.stage() != Stage::kUnknown || tried.fault == Fault::kNone) {
        EXPECT_TRUE(names(diagnosis, tried.stage)) << "seed " << seed;
        ++decided;
      }
    }
  }
  EXPECT_GE(decided, 34U);
}

TEST(TracesByTick, PeersThatKeptNoTickInCommonAreComparedBetweenRows) {
  for (const Fault fault : {Fault::kNone, Fault::kStaleDelta}) {
    ToyLogs logs = play_toy({.fault = fault});
    std::erase_if(logs.server.rows, [](const auto& row) { return round_to_int(row[0]) % 2 == 0; });
    std::erase_if(logs.client.rows, [](const auto& row) { return round_to_int(row[0]) % 2 == 1; });

    EXPECT_TRUE(names(diagnosed(logs.texts()), fault == Fault::kNone ? "none" : "codec"));
  }
}

TEST(TracesByTick, AnInputLostInAMissingRowIsUnknownAndSaysWhatToLog) {
  ToyLogs logs = play_toy({.fault = Fault::kLostInput, .fault_at = 3.95, .seconds = 4.15});
  logs.server.rows.erase(logs.server.rows.begin() + logs.fault_tick);

  const Diagnosis diagnosis = diagnosed(logs.texts());

  ASSERT_TRUE(names(diagnosis, "unknown"));
  EXPECT_EQ(diagnosis.verdict()->not_ruled_out, std::vector{Stage::kInput});
  EXPECT_NE(diagnosis.verdict()->next.at(0).find("every tick"), std::string::npos);
}

TEST(TracesByTick, ACauseWithinItsToleranceIsFoundBehindItsEffect) {
  const ToyLogs logs = play_toy({.fault = Fault::kFaintRoot, .corrects = false});

  EXPECT_TRUE(names(diagnosed(logs.texts()), "root"));
}

TEST(TracesByTick, AnIncidentHoldsBothValuesTheTransitionsBeforeAndWhatFollowed) {
  const Diagnosis diagnosis = diagnosed(play_toy({.fault = Fault::kLateState}).texts());

  // The dash is pressed on tick 5 + 3 * 78, and lasts 18 ticks.
  const Incident& incident = diagnosis.incidents.at(0);
  EXPECT_EQ(incident.first.tick, 257U);
  EXPECT_EQ(incident.field, "state");
  EXPECT_EQ(incident.values.at(0).value, "dash");
  EXPECT_EQ(incident.values.at(1).value, "run");
  EXPECT_TRUE(std::any_of(incident.before.begin(), incident.before.end(), [](const auto& event) {
    return event.text == "run -> dash" && event.at.tick == 239U && event.peer == "server";
  }));
  EXPECT_EQ(incident.followed.at(0), "blend differs too");
}

TEST(TracesByTick, TicksCountedFromAnotherStartAreTheClock) {
  for (const double shift : {-1.0, 100.0, 50'000.0}) {
    ToyLogs logs = three_values(play_toy({}));
    logs.client.change("tick", [&](double tick) { return tick + shift; });

    const Diagnosis diagnosis = diagnosed(logs.texts());
    EXPECT_TRUE(names(diagnosis, "clock"));
    EXPECT_NE(diagnosis.explanation().find(fmt::format(" {} tick", std::abs(shift))),
              std::string::npos);
  }
}

TEST(TracesByTick, AToleranceHidesWhatIsSmallerAndRoundingIsNoFault) {
  const ToyLogs faulty = play_toy({.fault = Fault::kWrongJoint});
  EXPECT_TRUE(names(diagnosed(faulty.texts(), {.tolerance = 0.011}), "none"));
  EXPECT_TRUE(names(diagnosed(faulty.texts(), {.tolerance = 0.009}), "pose"));

  const ToyLogs clean = play_toy({});
  EXPECT_TRUE(
      names(diagnosed({{"server", clean.server.csv(6)}, {"client", clean.client.csv(2)}}), "none"));
}

TEST(TracesByTick, YawWrapsAndANaNIsADifference) {
  ToyLogs logs = play_toy({});
  logs.client.change("move.yaw",
                     [](double yaw) { return yaw < 0 ? yaw + 2 * std::numbers::pi : yaw; });
  EXPECT_TRUE(names(diagnosed(logs.texts()), "none"));

  const Diagnosis broken = diagnosed({{"server", "tick,move.x\n0,0.5\n1,0.6\n2,0.7\n"},
                                      {"client", "tick,move.x\n0,0.5\n1,0.6\n2,NaN\n"}});
  ASSERT_TRUE(names(broken, "move"));
  EXPECT_EQ(broken.verdict()->values.at(1).value, "not a number");
}

TEST(ThreeValueTraces, BlameRootOnlyIfTheClientFollowsItsRootVelocity) {
  for (const double rate : {30.0, 60.0}) {
    for (const double at : {0.0, 3.0}) {
      const ToyMatch match{.fault = Fault::kStickDriven, .fault_at = at, .rate = rate};
      const Diagnosis diagnosis = diagnosed(three_values(play_toy(match)).texts());
      ASSERT_TRUE(names(diagnosis, "root"));
      EXPECT_NE(diagnosis.explanation().find("input, machine, blend and move"), std::string::npos);
    }
  }

  EXPECT_TRUE(
      names(diagnosed(three_values(play_toy({.fault = Fault::kClientWall})).texts()), "move"));
  EXPECT_TRUE(names(diagnosed(three_values(play_toy({})).texts()), "none"));
}

TEST(ThreeValueTraces, AHeightThatDiffersIsTheMove) {
  ToyLogs logs = three_values(play_toy({}));
  logs.server.change("move.y", [](double height) { return height + 0.9; });

  const Diagnosis diagnosis = diagnosed(logs.texts());

  ASSERT_TRUE(names(diagnosis, "move"));
  EXPECT_EQ(diagnosis.verdict()->field, "y");
}

TEST(TraceSpaces, CentimetresAndZUpGiveTheSameVerdictOnOnePeerOrBoth) {
  for (const Case& tried : kCases) {
    ToyLogs logs = play_toy({.seed = 7, .fault = tried.fault});
    const Diagnosis plain = diagnosed(logs.texts());
    for (ToyLog* log : {&logs.client, &logs.server}) {
      as_unreal(*log);
      const Diagnosis diagnosis = diagnosed(logs.texts());
      EXPECT_TRUE(names(diagnosis, tried.stage));
      EXPECT_TRUE(notes(diagnosis, "centimetres"));
      if (plain.defects > 0 && diagnosis.defects > 0) {
        EXPECT_EQ(diagnosis.verdict()->first.tick, plain.verdict()->first.tick);
      }
    }
  }
}

TEST(TraceSpaces, TheDefaultToleranceIsAMillimetreInAnyUnit) {
  for (const double centimetres : {0.08, 0.15}) {
    ToyLogs logs = three_values(play_toy({}));
    as_unreal(logs.server);
    as_unreal(logs.client);
    logs.client.change("move.z", [&](double height) { return height + centimetres; });

    EXPECT_TRUE(names(diagnosed(logs.texts()), centimetres < 0.1 ? "none" : "move"));
    EXPECT_TRUE(names(diagnosed(logs.texts(), {.units = {"m"}}), "move"));
  }
}

TEST(TraceSpaces, AMirroredPathIsAFaultAndNotAnotherAxis) {
  ToyLogs logs = three_values(play_toy({}));
  logs.server.change("move.x", [](double x) { return -x; });

  EXPECT_TRUE(names(diagnosed(logs.texts()), "root"));
}

TEST(OnePeersTrace, ShowsASlidingFootWithOrWithoutItsFlag) {
  for (const std::string foot : {"ik", "ik.left_x ik.left_y ik.left_z"}) {
    for (const Fault fault : {Fault::kNone, Fault::kSlidingFoot}) {
      const ToyLog log = play_toy({.fault = fault}).client;
      const ToyLog kept = foot == "ik" ? log.only({"ik"})
                                       : log.only({"move", "ik.left_x", "ik.left_y", "ik.left_z"});
      const Diagnosis diagnosis = diagnosed({{"client.csv", kept.csv()}});

      EXPECT_TRUE(names(diagnosis, fault == Fault::kNone ? "none" : "ik"));
      EXPECT_EQ(notes(diagnosis, "inferred"), foot != "ik");
    }
  }
}

TEST(OnePeersTrace, APlantedFootMaySettleOrRideAFloorThatCarriesTheBody) {
  const auto verdict = [](double sinking, double sliding, double floor_speed) {
    ToyLog log{{"tick", "root.vx", "move.x", "ik.left_x", "ik.left_y", "ik.left_planted"}};
    for (int tick = 0; tick < 12; ++tick) {
      const double time = tick / 60.0;
      log.rows.push_back({1.0 * tick, 0, floor_speed * time, sliding * time, -sinking * time, 1});
    }
    return diagnosed({{"client.csv", log.csv()}});
  };

  EXPECT_TRUE(names(verdict(0.1, 0, 0), "none"));
  EXPECT_TRUE(names(verdict(0, 1, 1), "none"));
  EXPECT_TRUE(names(verdict(0, 1, 0), "ik"));
}

TEST(OnePeersTrace, CorrectionsThatAreSmoothedAreNoFaultOfTheDisplay) {
  for (const double smoothing : {0.0, 0.04, 0.15}) {
    for (const Fault fault : {Fault::kLostInput, Fault::kLateState, Fault::kStickDriven}) {
      const ToyLog log = play_toy({.seed = 8, .fault = fault, .smoothing = smoothing}).client;
      EXPECT_TRUE(names(diagnosed({{"client.csv", log.csv()}}), "none")) << smoothing;
    }
  }
}

TEST(OnePeersTrace, WithNothingDisplayedIsUnknown) {
  EXPECT_TRUE(
      names(diagnosed({{"client.csv", play_toy({}).client.only({"move"}).csv()}}), "unknown"));
}

// The log's rows as those of one peer and character in a file of several.
std::string labelled(const ToyLog& log, std::string_view labels) {
  const std::string text = log.csv();
  std::string all;
  for (std::size_t at = 0; at < text.size(); at = text.find('\n', at) + 1) {
    all += fmt::format("{},{}\n", at == 0 ? "peer,character,role" : labels,
                       text.substr(at, text.find('\n', at) - at));
  }
  return all;
}

TEST(TraceRoles, ARemoteThatDecodesWronglyIsTheCodecThoughItsMoveDiffersToo) {
  const ToyLogs ann = play_toy({});
  ToyLogs bob = play_toy({.seed = 2, .fault = Fault::kStaleDelta});
  for (std::size_t row = bob.fault_tick; row < bob.client.rows.size(); ++row) {
    bob.client.rows[row][12] += 0.02;
  }

  const Diagnosis diagnosis = diagnosed(
      {{"all.csv", labelled(ann.server, "server,ann,") + labelled(bob.server, "server,bob,") +
                       labelled(ann.client, "pc,ann,owner") +
                       labelled(bob.client, "pc,bob,remote")}});

  ASSERT_TRUE(names(diagnosis, "codec"));
  EXPECT_EQ(diagnosis.defects, 1U);
  EXPECT_EQ(diagnosis.verdict()->character, "bob");
}

TEST(TraceRoles, ARemoteMayRunBehindTheServer) {
  for (const std::string stage : {"move", "interp"}) {
    ToyLogs logs = play_toy({});
    logs.client.change("tick", [](double tick) { return tick + 7; });
    const std::string text = labelled(logs.server.only({"move"}), "server,ann,") +
                             labelled(logs.client.only({stage}), "pc,ann,remote");

    EXPECT_TRUE(names(diagnosed({{"all.csv", text}}), "none"));
  }
}

constexpr double kFineRate = 600;

ToyLogs by_frames(const ToyLogs& fine, const ToyFrames& server, const ToyFrames& client) {
  return {sample_frames(fine.server, kFineRate, server, 1),
          sample_frames(fine.client, kFineRate, client, 2)};
}

TEST(TracesByTime, NameEachFaultAndTheOffsetBetweenTheClocks) {
  for (const Case& tried : kCases) {
    const ToyLogs fine = play_toy({.seed = 9, .fault = tried.fault, .rate = kFineRate});
    if (tried.fault == Fault::kSkippedTicks) {
      continue;
    }

    const Diagnosis diagnosis =
        diagnosed(by_frames(fine, {.fps = 30}, {.fps = 90, .start = 0.4, .clock = 512.25}).texts());
    EXPECT_TRUE(names(diagnosis, tried.stage));
    EXPECT_NEAR(diagnosis.clock_offsets.at(0).seconds, -512.25, 0.001);
    if (diagnosis.defects > 0 && tried.ticks_late == 0 && tried.fault != Fault::kOtherContent) {
      EXPECT_NEAR(*diagnosis.verdict()->first.seconds, fine.fault_tick / kFineRate, 0.15);
    }
  }
}

TEST(TracesByTime, ThreeValuesSufficeAtAnyRatesWithJitterAndDrift) {
  const std::array<std::array<ToyFrames, 2>, 4> setups{
      {{{{.fps = 20}, {.fps = 144, .clock = -3}}},
       {{{.fps = 120, .start = 0.8}, {.fps = 25, .clock = 1.7e9}}},
       {{{.fps = 30, .jitter = 0.002}, {.fps = 60, .clock = 40}}},
       {{{.fps = 30}, {.fps = 60, .clock = 40, .pace = 1.002}}}}};
  for (const Fault fault : {Fault::kNone, Fault::kStickDriven, Fault::kClientWall}) {
    for (const bool corrects : {false, true}) {
      const ToyLogs fine = three_values(
          play_toy({.seed = 10, .fault = fault, .rate = kFineRate, .corrects = corrects}));
      for (const auto& frames : setups) {
        const Diagnosis diagnosis = diagnosed(by_frames(fine, frames[0], frames[1]).texts(4));
        EXPECT_TRUE(names(diagnosis, fault == Fault::kNone          ? "none"
                                     : fault == Fault::kStickDriven ? "root"
                                                                    : "move"))
            << "setup " << &frames - setups.data() << ", corrects " << corrects;
        EXPECT_EQ(notes(diagnosis, "% faster"), frames[1].pace != 1);
      }
    }
  }
}

TEST(TracesByTime, AClockThatJumpsOrRacesIsTheClock) {
  const ToyLogs fine = three_values(play_toy({.rate = kFineRate}));
  ToyLogs jumped = by_frames(fine, {}, {.fps = 70});
  jumped.client.change("time", [](double time) { return time > 3 ? time + 0.1 : time; });

  const Diagnosis diagnosis = diagnosed(jumped.texts());
  ASSERT_TRUE(names(diagnosis, "clock"));
  EXPECT_NEAR(*diagnosis.verdict()->first.seconds, 3, 0.15);
  EXPECT_TRUE(names(diagnosed(by_frames(fine, {}, {.fps = 70, .pace = 1.03}).texts()), "clock"));
}

TEST(TracesByTime, PeersThatEachIntegrateAtTheirOwnRateAgree) {
  // A velocity that turns steadily, stepped by Euler's rule on each peer's own frames.
  const auto integrate = [](double fps, std::uint64_t seed) {
    Random random(seed);
    ToyLog log{{"time", "move.x", "move.z", "root.vx", "root.vz"}, {{0, 0, 0, 0, 0}}};
    while (log.rows.back()[0] < 10) {
      const std::vector<double> last = log.rows.back();
      const double dt = random.between(0.7F, 1.3F) / fps;
      const double time = last[0] + dt;
      const auto [side, ahead] = sine_cosine(static_cast<float>(time * time / 9));
      log.rows.push_back(
          {time, last[1] + 4 * side * dt, last[2] + 4 * ahead * dt, 4 * side, 4 * ahead});
    }
    return log;
  };

  EXPECT_TRUE(names(diagnosed(ToyLogs{integrate(30, 1).only({"move"}), integrate(100, 2)}.texts()),
                    "none"));
}

TEST(TracesByTime, RunsThatNeverMeetAreUnknown) {
  const Diagnosis diagnosis = diagnosed({{"server", "time,move.x\n0,0\n0.1,0.3\n0.2,0.6\n"},
                                         {"client", "time,move.x\n0,50\n0.1,49\n0.2,48\n"}});

  EXPECT_TRUE(names(diagnosis, "unknown"));
}

TEST(TraceSamples, GiveTheAnswerInTheirFoldersName) {
  const std::filesystem::path samples = data_path("../traces");
  if (!std::filesystem::exists(samples)) {
    GTEST_SKIP() << "skipped: the sample traces are not in " << samples;
  }

  for (const auto& entry : std::filesystem::directory_iterator(samples)) {
    const std::string name = entry.path().filename().string();
    SCOPED_TRACE(name);
    const Diagnosis diagnosis = diagnosed({{"client", *read_text(entry.path() / "client.csv")},
                                           {"server", *read_text(entry.path() / "server.csv")}});

    ASSERT_TRUE(names(diagnosis, name.substr(0, name.find('-'))));
    const std::size_t digit = name.find_first_of("0123456789");
    if (name.find("-tick-") != std::string::npos) {
      EXPECT_EQ(diagnosis.verdict()->first.tick, std::stoul(name.substr(digit)));
    } else if (digit != std::string::npos) {
      EXPECT_NEAR(*diagnosis.verdict()->first.seconds, std::stod(name.substr(digit)), 2 / 30.0);
    }
  }
}

TEST(DamagedTraces, GiveAVerdictOrAnErrorThatNamesTheFile) {
  const ToyMatch match{.fault = Fault::kStickDriven, .fault_at = 0.7, .seconds = 1.5, .rate = 30};
  const ToyLogs logs = play_toy(match);
  const ToyLogs timed{sample_frames(logs.server, 30, {20}, 1),
                      sample_frames(logs.client, 30, {}, 2)};
  const std::string json = R"({"tick":0,"move":[0,0,0],"ik":{"left":[0,0,0]},"peer":"a\u00e9"})"
                           "\n"
                           R"({"tick":1,"move":[0,1e-3,1],"interp":{"x":null,"y":NaN}})";
  const std::array<std::vector<TraceText>, 3> sources{
      logs.texts(3), timed.texts(3), {{"server.csv", json}, {"client.csv", json}}};
  constexpr std::array<std::string_view, 14> kSplinters{
      ",", "\n", "\"", "-", "e29", "e-300", "nan", "", "9", "{", "[", ";", "\\", "tick,move.x\n"};

  Random random(11);
  std::size_t refused = 0;
  constexpr std::size_t kTrials = 450;
  for (std::size_t trial = 0; trial < kTrials; ++trial) {
    std::vector<TraceText> texts = sources[trial % sources.size()];
    for (std::uint32_t edits = 1 + random.below(3); edits > 0; --edits) {
      std::string& bytes = texts[random.below(2)].bytes;
      const std::size_t at = random.below(static_cast<std::uint32_t>(bytes.size()));
      const std::size_t size = random.below(3);
      bytes.replace(at, size, kSplinters[random.below(kSplinters.size())]);
    }

    Warnings warnings;
    const Result<Diagnosis> diagnosis = diagnose_traces(texts, {}, warnings);
    refused += diagnosis ? 0 : 1;
    EXPECT_TRUE(diagnosis || diagnosis.error().find(".csv:") == 6) << diagnosis.error();
  }
  EXPECT_GT(refused, kTrials / 10);
  EXPECT_LT(refused, kTrials * 9 / 10);
}

}  // namespace
}  // namespace surefoot::test
