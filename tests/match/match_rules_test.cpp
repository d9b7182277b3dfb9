#include <gmock/gmock.h>

#include "import/read/files.hpp"
#include "support/brawler.hpp"
#include "support/files.hpp"
#include "support/match.hpp"
#include "support/round_rules.hpp"

namespace surefoot::test {
namespace {

constexpr Angle kFacingX = 16384;
constexpr Angle kFacingMinusX = 49152;

// One throws a fireball at the other, who stands 5 m away and holds `buttons`.
struct Throw {
  explicit Throw(std::uint16_t buttons) : inputs{{{.buttons = kFire}, {.buttons = buttons}}} {}

  void run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      match.tick(inputs);
    }
  }
  Round round() const { return RoundRules::read(match.data()); }

  std::array<Input, 2> inputs;
  RoundRules rules;
  surefoot::Match match{brawl_settings(2, &rules)};
  CharacterId thrower = match.spawn(0, {}, kFacingX).value();
  CharacterId target = match.spawn(0, position_from_metres(5, 0, 0), kFacingMinusX).value();
};

TEST(MatchRules, AFireballHurtsTheFirstWhoIsInItsWayWhenItGetsThere) {
  // The ball and the trunk meet after 4.6 m, in the 19th quarter metre. It leaves on tick 1.
  Throw scene(0);
  scene.run(1 + 19);
  EXPECT_EQ(scene.round().fireballs[0].ticks_left, 0);
  EXPECT_EQ(scene.match.state(scene.target)->values[0], 100);

  scene.run(1);
  const State& target = *scene.match.state(scene.target);
  EXPECT_EQ(target.values[0], 75);
  EXPECT_EQ(state_name(*brawler(), target.state), "hurt");
  EXPECT_NEAR(target.stun, 30, 1);
  EXPECT_NEAR(target.hit_stop, 6, 1);
  EXPECT_EQ(scene.match.state(scene.thrower)->values[0], 100);
}

TEST(MatchRules, AGuardBluntsItAndADodgeLetsItThrough) {
  Throw guarded(kGuard);
  guarded.run(30);
  EXPECT_EQ(guarded.match.state(guarded.target)->values[0], 95);
  EXPECT_EQ(state_name(*brawler(), guarded.match.state(guarded.target)->state), "guard");

  Throw dodged(kDodge);
  dodged.run(1 + 40);
  EXPECT_EQ(dodged.match.state(dodged.target)->values[0], 100);
  EXPECT_EQ(dodged.round().fireballs[0].position.x, 10 * kPositionUnitsPerMetre);
}

TEST(MatchRules, TheTimerEndsTheRoundAndPutsEveryoneBack) {
  Throw scene(0);
  scene.run(599);
  EXPECT_EQ(scene.round().number, 1);
  EXPECT_EQ(scene.match.state(scene.target)->values[0], 75);

  scene.run(2);
  EXPECT_EQ(scene.round().number, 2);
  EXPECT_EQ(scene.round().ticks_left, 599);
  const State& target = *scene.match.state(scene.target);
  EXPECT_EQ(target.position, position_from_metres(4, 0, 0));
  EXPECT_EQ(target.values[0], 100);
  EXPECT_EQ(state_name(*brawler(), target.state), "move");
}

TEST(MatchRules, ASphereTouchesHitboxesAndNotTheAirAroundThem) {
  struct Probing : MatchRulesOf<std::array<std::int32_t, 2>> {
    void step(MatchTick& match, std::array<std::int32_t, 2>& found) const override {
      for (const std::size_t index : {0, 1}) {
        const auto hitbox =
            match.touch({}, position_from_metres(1, 1.1, 0), index == 0 ? 0.75F : 0.85F);
        found[index] = hitbox ? *hitbox : -1;
      }
    }
  };
  const Probing rules;
  surefoot::Match match(brawl_settings(1, &rules));
  match.spawn(0, {});
  match.tick({});
  EXPECT_THAT(Probing::read(match.data()), testing::ElementsAre(-1, 1));
}

TEST(MatchRules, TheManualShowsTheCodeThatIsTested) {
  const std::string header = read_text(source_path("tests/support/round_rules.hpp")).value();
  const std::size_t begin = header.find("struct ");
  EXPECT_THAT(read_text(source_path("docs/gameplay.md")).value(),
              testing::HasSubstr(header.substr(begin, header.rfind("};") - begin)));
}

// Every byte is new on every tick.
struct NoisyRules : MatchRules {
  explicit NoisyRules(std::size_t bytes) : size(bytes) {}

  std::size_t data_size() const override { return size; }
  void start_data(std::span<std::byte> /*data*/) const override {}
  void step_data(MatchTick& match, std::span<std::byte> data) const override {
    Random random(match.now().value);
    std::generate(data.begin(), data.end(), [&] { return static_cast<std::byte>(random.bits()); });
  }

  std::size_t size;
};

TEST(MatchRules, TooMuchDataIsAProblemOfTheSettings) {
  const NoisyRules rules(kMaxMatchDataBytes + 1);
  EXPECT_THAT(find_problem(ServerSettings{brawl_settings(2, &rules)}),
              testing::HasSubstr("at most 512 bytes"));
}

// Over a bad link with an outage longer than any baseline lasts, and to one who joins late.
void expect_data_to_arrive(const MatchRules& rules, int characters, int snapshot_rate) {
  Match match({.match = brawl_settings(characters, &rules),
               .max_clients = 2,
               .snapshot_rate = snapshot_rate,
               .start_tick = {UINT32_MAX - 100}});
  std::vector<Player*> players{
      &match.add_player(network("bad"), [](const State& state) { return brawl_input(0, state); })};
  for (int others = 1; others < characters; ++others) {
    match.server.teleport(match.spawn(), position_from_metres(others, 0, 0), 0);
  }

  std::map<std::uint32_t, std::vector<std::byte>> truth;
  match.on_snapshot = [&](const Player& /*to*/, std::span<const std::byte> /*packet*/) {
    const std::span<const std::byte> data = match.server.data();
    truth[match.server.now().value].assign(data.begin(), data.end());
  };
  for (int tick = 0; tick < 360; ++tick) {
    if (tick == 60) {
      players[0]->cut_until = 2.5;
    } else if (tick == 200) {
      players.push_back(&match.add_spectator(network("bad")));
      EXPECT_FALSE(players[1]->client.data());
    }
    match.run(1.0 / 60);
    for (const Player* player : players) {
      if (const std::optional<MatchData> data = player->client.data()) {
        ASSERT_THAT(truth.at(data->tick.value), testing::ElementsAreArray(data->bytes));
      }
    }
  }

  for (const Player* player : players) {
    const Tick newest = player->client.data().value().tick;
    EXPECT_LT(match.server.now() - newest, 20);
    EXPECT_EQ(player->client.counters().packets_malformed, 0U);

    const MatchData earlier = player->client.data(newest - 20).value();
    EXPECT_THAT(newest - earlier.tick, testing::AllOf(testing::Ge(20), testing::Lt(35)));
    EXPECT_THAT(truth.at(earlier.tick.value), testing::ElementsAreArray(earlier.bytes));
  }
}

TEST(MatchData, ReachesClientsExactly) {
  expect_data_to_arrive(RoundRules(), 3, 20);
  expect_data_to_arrive(NoisyRules(7), 1, 0);
}

TEST(MatchData, ReachesClientsWhenItFillsMostOfAPacket) {
  expect_data_to_arrive(NoisyRules(kMaxMatchDataBytes), 12, 0);
}

TEST(MatchData, TakesNoBitsWhenThereIsNoneAndFewForATimer) {
  const auto traffic = [](const MatchRules* rules) {
    Match match({.match = brawl_settings(1, rules), .max_clients = 1});
    match.add_player(network("perfect"), forwards);
    match.run(1);
    std::vector<std::byte> all;
    match.on_snapshot = [&](const Player& /*to*/, std::span<const std::byte> packet) {
      all.insert(all.end(), packet.begin(), packet.end());
    };
    match.run(1);
    return all;
  };

  const NoisyRules empty(0);
  const RoundRules timer;
  EXPECT_EQ(traffic(&empty), traffic(nullptr));
  // Two flags, 4 bits of age, 13 groups, and in one of them 8 words and 5 bits of change.
  EXPECT_NEAR(static_cast<double>(traffic(&timer).size() - traffic(nullptr).size()) / 60, 4, 0.1);
}

TEST(MatchData, HarmFromTheRulesCorrectsItsOwnerWithACause) {
  const RoundRules rules;
  Match match({.match = brawl_settings(2, &rules), .max_clients = 2});
  match.add_player(network("bad"), [](const State& state) {
    return Input{.buttons = state.clock == 120 ? kFire : std::uint16_t{0}};
  });
  const Player& target = match.add_player(network("bad"), [](const State&) { return Input{}; });
  match.server.teleport({1}, position_from_metres(5, 0, 0), 0);
  match.run(1.5);
  const std::size_t before = target.corrections.size();
  match.run(2.5);

  EXPECT_EQ(target.predicted().values[0], 75);
  ASSERT_EQ(target.corrections.size(), before + 1);
  EXPECT_EQ(target.corrections.back().cause, CorrectionCause::kEffect);
}

}  // namespace
}  // namespace surefoot::test
