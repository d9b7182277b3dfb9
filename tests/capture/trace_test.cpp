#include <gtest/gtest.h>

#include "capture/trace/read.hpp"

namespace surefoot {
namespace {

using namespace std::string_literals;

struct Read {
  std::vector<TraceTable> tables;
  Warnings warnings;
  std::string error;

  std::vector<double> cells(std::string_view stage, std::string_view field) const {
    const TraceColumn* column = tables.empty() ? nullptr : tables[0].find(stage, field);
    return column != nullptr ? column->cells : std::vector<double>{};
  }
};

Read read(const std::vector<TraceText>& texts, const TraceReadOptions& options = {}) {
  Read result;
  const auto tables = read_traces(texts, options, result.warnings);
  result.tables = tables.value_or(std::vector<TraceTable>{});
  result.error = tables ? "" : tables.error();
  return result;
}

Read read_one(const std::string& text, const TraceReadOptions& options = {}) {
  return read({{"client.csv", text}}, options);
}

std::string as_utf16(std::string_view text) {
  std::string wide = "\xFF\xFE";
  for (const char letter : text) {
    wide += {letter, '\0'};
  }
  return wide;
}

TEST(TraceReading, EveryWayOfSavingGivesTheSameTable) {
  const std::vector<std::string> forms{
      "tick,move.x,ik.left_planted\n999,-0.5,1\n1000,1234.25,0\n",
      "tick\tmove.x\tik.left_planted\r\n999\t-0.5\t1\r\n1000\t1234.25\t0",
      "sep=;\ntick;move.x;ik.left_planted\n999;-0,5;WAHR\n1.000;1.234,25;FALSCH\n",
      "tick;move.x;ik.left_planted;\n999;\u22120,5;1;\n1\u00A0000;1 234,25;0;\n;;;\n",
      "\"tick\",\"move.x\",\"ik.left_planted\"\n999,\"-0.5\",true\n\"1,000\",\"1,234.25\",False\n",
      ("\xEF\xBB\xBFRun 7, Tuesday\nTime,12:00\n\n TICK , Move.X (m), IK.Left Planted\n"
       ",m,\n999.0, -5e-1, 1\n\n1000.0, 1.23425E+03, 0\n"),
      as_utf16("tick,move_x,ik_left_planted\r\n999,'-0.5,1\r\n1000,1234.25,0\r\n"),
      "tick,move.x,ik.left_planted\n1000,1234.25,0\n999,-0.5,1\n1000,1234.25,0\n",
      "tick,move.x,ik.left_planted\n999,-0.5,1\nik.left_planted,tick,move.x\n0,1000,1234.25\n",
      ",tick,move.x,ik.left_planted,fps\n0,999,-0.5,,60\n1,1000,1234.25,0,60\n2,999,,1,60\n",
      "tick,move.x,ik.left_planted\n999,-0.5,1\n1000,1234.25,0\n1001,12",
      "tick,ik.left_planted,move.x\n999,1,-0.5\n1000,0,1234.25\n1001,0,1234.3",
      ("{\"tick\":999,\"move.x\":-0.5,\"ik.left_planted\":true}\n"
       "{\"ik.left_planted\":false,\"tick\":1000,\"move.x\":\"1234.25\"}\n{\"tick\":1001,\"mo"),
      ("[\n {\"Tick\": 999, \"move\": {\"x\": -0.5}, \"ik\": {\"left\": {\"planted\": 1}}},\n"
       " {\"Tick\": 1000,\n  \"move\": [1234.25, null], \"ik\": {\"left_planted\": 0}}\n]\n"),
      ("LogGame: {\"tick\":999,\"move.x\":-0.5,\"ik.left_planted\":1}\nLogNet: joined\n"
       "LogGame: {\"tick\":1000,\"move.x\":1234.25,\"ik.left_planted\":0}\n")};

  for (const std::string& form : forms) {
    SCOPED_TRACE(form);
    const Read result = read_one(form);
    ASSERT_EQ(result.tables.size(), 1U) << result.error;
    EXPECT_EQ(result.tables[0].peer, "client");
    EXPECT_EQ(result.tables[0].ticks, (std::vector{999.0, 1000.0}));
    EXPECT_EQ(result.tables[0].columns.size(), 2U);
    EXPECT_EQ(result.cells("move", "x"), (std::vector{-0.5, 1234.25}));
    EXPECT_EQ(result.cells("ik", "left_planted"), (std::vector{1.0, 0.0}));
  }
}

TEST(TraceReading, ABadFileIsRefusedWithItsLineAndCause) {
  const std::vector<std::array<std::string, 3>> cases{
      {"\n", ":1:", "is empty"},
      {"tick,move.x\n", ":1:", "no rows"},
      {"Frame,PosX\n1,2\n", ":1:", "--map"},
      {"title\nframe,move.x\n1,2\n", ":2:", "no tick or time"},
      {"tick,move.x,Move.X\n1,2,3\n", ":1:", "twice"},
      {"tick,move.x\n1,0.5\n2,about 3\n", ":3:", "\"about 3\" in the column \"move.x\""},
      {"tick,move.x\n1,0,5\n", ":2:", "3 cells where the header has 2"},
      {"tick;move.x\n1;1,234\n", ":2:", "--decimal"},
      {"tick,move.x\n0.016,1\n", ":2:", "name the column time"},
      {"time,move.x\n12:00:01,1\n", ":2:", "seconds"},
      {"tick,role,move.x\n1,ghost,1\n", ":2:", "owner or remote"},
      {"tick,machine.state\n1,\"run\n2,run\n", ":2:", "never closed"},
      {"tick,peer,move.x\n1,server,1\n1,server,2\n", ":3:", "character or peer column"},
      {"tick,move.x\n1,\0\n2,3\n"s, ":2:", "binary"},
      {"{\"tick\":1,\"move.x\":1}\n{\"tick\" 2}\n{\"tick\":3}\n", ":2:", "not JSON"},
      {"{\"tick\":1,\"move\":" + std::string(100'000, '['), ":1:", "limit"},
      {"tick,move.x" + std::string(kMaxTraceColumns, ',') + "\n1,2\n", ":1:", "limit"}};

  for (const auto& [text, line, cause] : cases) {
    const std::string error = read_one(text).error;
    EXPECT_TRUE(error.starts_with("client.csv" + line)) << error;
    EXPECT_NE(error.find(cause), std::string::npos) << error;
  }
}

TEST(TraceReading, TooManyCharactersAreRefused) {
  std::string text = "tick,character,move.x\n";
  for (std::size_t character = 0; character <= kMaxTraceTables; ++character) {
    text += fmt::format("1,{},0\n", character);
  }

  EXPECT_TRUE(read_one(text).error.starts_with("client.csv:4098: passes 4096"));
}

TEST(TraceReading, OptionsAdaptHeadersAndSettleTheDecimalMark) {
  const std::string text = "Ms;PosX;move.y\n500;1,234;7\n";

  const Read comma = read_one(text, {{"ms=time_ms,PosX=move.x", "move.y="}, "comma"});
  const Read point = read_one(text, {{"Ms=time", "posx = move.x"}, "point"});

  EXPECT_EQ(comma.tables.at(0).times, std::vector{0.5});
  EXPECT_EQ(comma.cells("move", "x"), std::vector{1.234});
  EXPECT_TRUE(comma.cells("move", "y").empty());
  EXPECT_EQ(point.cells("move", "x"), std::vector{1234.0});
  EXPECT_TRUE(read_one(text, {{"PosX=position"}}).error.starts_with("--map \"PosX=position\""));
}

TEST(TraceReading, PeersAndCharactersInOneFileGetATableEach) {
  const Read result = read_one(
      "tick,peer,character,role,machine.state\n"
      "1,Server,'=ann,,\"run, \"\"fast\"\"\"\n1,pc,'=ann,owner,idle\n1,pc,3.0,Remote,idle\n"
      "2,server,'=ann,,dash\n2,pc,3,ROLE_SimulatedProxy,\uFF29DLE.\n");

  ASSERT_EQ(result.tables.size(), 3U);
  EXPECT_EQ(result.tables[0].character, "3");
  EXPECT_EQ(result.tables[0].role, TraceRole::kRemote);
  EXPECT_EQ(result.tables[0].columns.at(0).words, std::vector{"idle"s});
  EXPECT_EQ(result.tables[1].character, "=ann");
  EXPECT_EQ(result.tables[2].columns.at(0).words, (std::vector{"run, \"fast\""s, "dash"s}));
}

TEST(TraceReading, FilesOfOneNameAreToldApartByTheirFolders) {
  const std::string text = "tick,move.x\n1,2\n";

  const Read result = read({{"run/server/trace.csv", text}, {"run/pc/trace.csv", text}});

  EXPECT_EQ(result.tables.at(0).peer, "pc");
  EXPECT_EQ(result.tables.at(1).peer, "server");
}

TEST(TraceReading, AReplayedTickKeepsItsFirstPredictionAndWarns) {
  const Read result = read_one("tick,move.x\n4294967295,1\n0,2\n4294967295,5\n");

  EXPECT_EQ(result.tables.at(0).ticks, (std::vector{4294967295.0, 4294967296.0}));
  EXPECT_EQ(result.cells("move", "x"), (std::vector{1.0, 2.0}));
  EXPECT_TRUE(result.warnings.at(0).starts_with("client.csv:4: repeats a tick"));
}

TEST(TraceReading, RoundingIsLearntFromHowNumbersAreWritten) {
  std::string text = "tick,move.x,move.y,blend.weight,machine.frame,root.vx\n";
  for (int tick = 0; tick < 40; ++tick) {
    const double x = 0.0123456 * tick * tick * tick;
    text += fmt::format("{},{:.2f},{:.4g},{},{},{:.6f}\n", tick, x, x, tick % 3 * 0.5, tick, x);
  }

  const TraceTable table = read_one(text).tables.at(0);

  EXPECT_DOUBLE_EQ(table.find("move", "x")->rounding.step_at(700), 0.01);
  EXPECT_DOUBLE_EQ(table.find("move", "y")->rounding.step_at(700), 0.1);
  EXPECT_DOUBLE_EQ(table.find("move", "y")->rounding.step_at(7), 0.001);
  EXPECT_DOUBLE_EQ(table.find("blend", "weight")->rounding.step_at(0.5), 1e-6);
  EXPECT_EQ(table.find("machine", "frame")->rounding.step_at(7), 0);
}

}  // namespace
}  // namespace surefoot
