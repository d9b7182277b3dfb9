#include <gtest/gtest.h>

#include <set>

#include "math/hash.hpp"
#include "math/quantise.hpp"
#include "net/snapshot_sizes.hpp"
#include "step/observed.hpp"
#include "support/characters.hpp"
#include "support/match.hpp"
#include "surefoot/pose.hpp"

namespace surefoot::test {
namespace {

// Most packets are overtaken, and many come twice.
constexpr NetworkProfile kShuffling{
    .round_trip = 0.3, .jitter = 0.12, .loss = 0.2, .duplicates = 0.3};

// Plays every character from the server, so that they move with no owner.
class Puppeteer : public Stepper {
 public:
  State advance(const StepContext& context, const State& state, const Input& /*input*/,
                const Effects& effects, StepTrace& /*trace*/) const override {
    return step(context, state, script(state), effects);
  }

  Script script = busy;
};

std::uint64_t pose_hash(Poser& poser, const State& state) {
  std::vector<Transform> joints(joint_names(*mannequin()).size());
  poser.pose(state, 0.5F, joints);
  return hash_bytes(std::as_bytes(std::span(joints)));
}

TEST(Replication, ALateJoinersFirstSnapshotGivesTheServersStateAndPoseInMidBlend) {
  ServerSettings settings = server_settings();
  settings.match.characters = {mannequin()};
  Match match(settings);
  const Player& player = match.add_player(network("perfect"));
  match.run(1);

  Poser servers_poser(mannequin(), 60);
  ASSERT_TRUE(match.run_until([&] {
    pose_hash(servers_poser, match.state_of(player));
    return match.state_of(player).record_count > 0;
  }));

  const Player& joiner = match.add_spectator(network("perfect"));
  ASSERT_TRUE(match.run_until([&] { return !joiner.client.replicas().empty(); }));
  EXPECT_EQ(joiner.client.counters().packets_received, 1U);

  const State& seen = *joiner.client.replicas()[0].newest;
  EXPECT_GT(seen.record_count, 0);
  EXPECT_EQ(seen, observed(match.state_of(player), *mannequin()));

  Poser fresh_poser(mannequin(), 60);
  EXPECT_EQ(pose_hash(fresh_poser, seen), pose_hash(servers_poser, match.state_of(player)));
}

TEST(Replication, OneMatchHoldsDifferentKinds) {
  Match match(server_settings());
  const Player& running = match.add_player(network("bad"), forwards, 0);
  const Player& walking = match.add_player(network("bad"), forwards, 1);
  match.run(3);

  for (const Player* player : {&running, &walking}) {
    const std::span<const Replica> replicas = player->client.replicas();
    ASSERT_EQ(replicas.size(), 2U);
    EXPECT_EQ(replicas[0].kind, 0);
    EXPECT_EQ(replicas[1].kind, 1);
    EXPECT_NEAR(metres_per_second(replicas[0].newest->velocity).z, 4, 0.02);
    EXPECT_NEAR(metres_per_second(replicas[1].newest->velocity).z, 1, 0.02);
    EXPECT_EQ(replicas[0].predicted, player == &running);
    EXPECT_EQ(player->corrections.size(), 0U);
  }
}

TEST(Replication, ReorderingNeverBringsBackADespawnedCharacter) {
  Match match(server_settings());
  const Player& watcher = match.add_spectator(kShuffling);
  Random random(5);

  // One slot is filled and emptied over and over, at times within a single tick.
  std::optional<CharacterId> alive;
  int newest_seen = -1;
  bool gone = false;
  std::set<int> seen;
  for (int frame = 0; frame < 12'000; ++frame) {
    if (alive && random.chance(0.01)) {
      match.server.despawn(*alive);
      alive.reset();
    }
    if (!alive && random.chance(0.05)) {
      alive = match.spawn(random.below(2));
    }
    match.run(0.005);

    const std::span<const Replica> replicas = watcher.client.replicas();
    if (!replicas.empty()) {
      ASSERT_GE(replicas[0].id.generation, newest_seen + (gone ? 1 : 0));
      newest_seen = replicas[0].id.generation;
      seen.insert(newest_seen);
    }
    gone = replicas.empty();
  }

  EXPECT_GT(seen.size(), 70U);
  EXPECT_EQ(watcher.states_wrong, 0U);
  EXPECT_EQ(watcher.client.counters().packets_malformed, 0U);
}

TEST(Replication, ADespawnIsRepeatedUntilItIsAcknowledged) {
  Match match(server_settings());
  Player& player = match.add_player(network("broadband"));
  match.run(1);
  const CharacterId id = *player.client.owned();

  SnapshotMeter meter(player.client.match());
  std::vector<EntrySize> entries;
  match.on_snapshot = [&](const Player&, std::span<const std::byte> packet) {
    std::size_t header_bits = 0;
    ASSERT_TRUE(meter.measure(packet, entries, header_bits));
  };

  player.cut_until = match.time() + 3;
  match.server.despawn(id);
  match.run(3);
  EXPECT_EQ(entries.size(), 1U);
  EXPECT_NE(player.replica(id), nullptr);

  match.run(0.2);
  EXPECT_EQ(entries.size(), 0U);
  EXPECT_EQ(player.replica(id), nullptr);
  EXPECT_FALSE(player.client.owned());
  EXPECT_FALSE(player.client.bracket(id, {}));
}

TEST(Replication, AThousandCharactersSpanPacketsAndALossCostsOnlyItsOwn) {
  const Puppeteer puppeteer;
  ServerSettings settings = server_settings(20);
  settings.match.max_characters = 1000;
  settings.stepper = &puppeteer;
  Server server(settings);
  for (int count = 0; count < 1000; ++count) {
    server.spawn(count % 2, position_from_metres(count, 0, 0));
  }

  Client client({settings.match});
  const ClientId id = server.connect().value();
  const CharacterId owned{700, 0};
  SnapshotMeter meter(settings.match);
  std::vector<EntrySize> entries;
  std::array<std::byte, kMaxPacketBytes> buffer{};
  server.possess(id, owned);

  for (int tick = 0; tick < 20; ++tick) {
    server.tick();
    std::set<int> lost;
    int packets = 0;
    for (; const std::size_t size = server.write(id, buffer); ++packets) {
      std::size_t header_bits = 0;
      ASSERT_TRUE(meter.measure({buffer.data(), size}, entries, header_bits));
      ASSERT_EQ(entries[0].owned && entries[0].slot == owned.slot, packets == 0);

      if (tick > 0 && packets == 1 + tick % 2) {
        std::for_each(entries.begin(), entries.end(), [&](auto& one) { lost.insert(one.slot); });
      } else {
        ASSERT_TRUE(client.receive({buffer.data(), size}, tick * 0.05).accepted);
      }
    }
    ASSERT_GE(packets, 3);

    ASSERT_EQ(client.replicas().size(), 1000U);
    for (const Replica& replica : client.replicas()) {
      const bool current = *replica.newest == *server.state(replica.id);
      ASSERT_TRUE(replica.id == owned || current != lost.contains(replica.id.slot));
    }
    ASSERT_TRUE(server.receive(id, {buffer.data(), client.write(buffer, tick * 0.05)}));
  }
}

TEST(Replication, ABusyMannequinTakesUnderTwelveBytesASnapshotOnBroadband) {
  ServerSettings settings = server_settings();
  settings.match.characters = {mannequin()};
  Match match(settings);
  const Player& watcher = match.add_player(network("broadband"));
  match.add_player(network("broadband"));

  SnapshotMeter meter(settings.match);
  std::vector<EntrySize> entries;
  double bits = 0;
  double snapshots = 0;
  match.on_snapshot = [&](const Player& to, std::span<const std::byte> packet) {
    std::size_t header_bits = 0;
    if (&to != &watcher) {
      return;
    }
    ASSERT_TRUE(meter.measure(packet, entries, header_bits));
    ASSERT_EQ(header_bits + entries.at(0).bits + entries.at(1).bits, packet.size() * 8);
    if (entries[1].state->velocity != Velocity{}) {
      bits += static_cast<double>(entries[1].bits);
      ++snapshots;
    }
  };
  match.run(20);

  EXPECT_GT(snapshots, 1000);
  EXPECT_LT(bits / 8 / snapshots, 12);
}

TEST(Replication, TheSnapshotRateNeedNotDivideTheTickRate) {
  ServerSettings settings = server_settings(128);
  settings.snapshot_rate = 30;
  Match match(settings);
  const Player& player = match.add_player(network("bad"));

  std::vector<int> gaps;
  Tick last = settings.start_tick - 3;
  match.on_snapshot = [&](const Player&, std::span<const std::byte>) {
    gaps.push_back(match.server.now() - std::exchange(last, match.server.now()));
  };
  match.run(10 - 1e-3);

  EXPECT_EQ(gaps.size(), 300U);
  EXPECT_EQ(std::set(gaps.begin(), gaps.end()), std::set({4, 5}));
  EXPECT_EQ(player.corrections.size(), 0U);
}

TEST(Replication, ASecondOfHistoryIsKeptAndLatePacketsFillItsGaps) {
  ServerSettings settings = server_settings();
  settings.snapshot_rate = 20;
  Match match(settings);
  const CharacterId id = match.spawn(1);
  const Player& watcher = match.add_spectator({.round_trip = 0.2, .jitter = 0.09});
  match.run(5);

  // Snapshots are of ticks 1, 4, 7 and so on. Those 12 ticks old have all come.
  const State& newest = *watcher.replica(id)->newest;
  for (Tick tick = newest.tick - 60; tick < newest.tick - 12; tick = tick + 1) {
    const int since = static_cast<int>((tick.value - 1) % 3);
    const Bracket bracket = watcher.client.bracket(id, {tick, 0.25F}).value();
    EXPECT_EQ(*bracket.from, *match.truth(id, tick - since));
    EXPECT_EQ(*bracket.to, *match.truth(id, tick - since + 3));
    EXPECT_FLOAT_EQ(bracket.fraction, (static_cast<float>(since) + 0.25F) / 3);
  }

  const Bracket after = watcher.client.bracket(id, {newest.tick + 9}).value();
  EXPECT_TRUE(after.from == &newest && after.to == &newest);
  const Bracket before = watcher.client.bracket(id, {newest.tick - 200}).value();
  EXPECT_EQ(before.from, before.to);
  EXPECT_EQ(before.from->tick, newest.tick - 63);
  EXPECT_NEAR(watcher.replica(id)->received_at, match.time(), 0.25);
}

TEST(Replication, BaselinesHoldForAMillionTicksOfLossAndOutages) {
  Puppeteer puppeteer;
  ServerSettings settings = server_settings();
  settings.match.max_characters = 1;
  settings.stepper = &puppeteer;
  Match match(settings);
  const CharacterId id = match.spawn();
  Player& watcher = match.add_spectator({.round_trip = 0.1, .jitter = 0.02, .loss = 0.1});

  while (match.server.now().value < 1'000'000) {
    watcher.cut_until = match.time() + 0.4;
    match.run(7);
  }
  puppeteer.script = [](const State&) { return Input{}; };
  match.run(3);

  EXPECT_GT(watcher.states_checked, 800'000U);
  EXPECT_EQ(watcher.states_wrong, 0U);
  EXPECT_EQ(watcher.client.counters().packets_malformed, 0U);
  EXPECT_EQ(watcher.replica(id)->newest->position, match.server.state(id)->position);
  EXPECT_EQ(watcher.replica(id)->newest->velocity, Velocity{});
}

// The server's sequences start at its tick, so they wrap when it does.
TEST(Replication, AMatchAcrossTheWrapOfTheTickPlaysAsOneFromZero) {
  const auto play = [](std::uint32_t start) {
    ServerSettings settings = server_settings();
    settings.start_tick = {start};
    Match match(settings);
    const Player& player = match.add_player(network("bad"));
    const Player& other = match.add_player(kShuffling);
    match.run(3);
    match.server.knock_back(*player.client.owned(), {3, 4, 0});
    match.run(3);

    EXPECT_EQ(player.states_wrong + other.states_wrong, 0U);
    EXPECT_EQ(player.corrections.at(0).cause, CorrectionCause::kEffect);
    State last = match.state_of(player);
    last.tick.value -= start;
    return std::tuple(hash(last), player.corrections.size(), other.corrections.size(),
                      other.predicted().tick - settings.start_tick, other.packets_sent,
                      match.server.counters().ticks_waited);
  };

  const auto from_zero = play(0);
  for (const std::uint32_t wrap : {0U, 1U << 31U, 1U << 16U}) {
    for (const std::uint32_t before : {1U, 10U, 183U}) {
      EXPECT_EQ(play(wrap - before), from_zero) << wrap << " - " << before;
    }
  }
}

TEST(Replication, TheClientsSequenceAndTheRecordsClockWrapUnnoticed) {
  Match match(server_settings(240));
  Player& player = match.add_player(network("bad"));
  player.speed = 1.001;
  match.run(300);

  EXPECT_GT(player.packets_sent, 70'000U);
  EXPECT_EQ(player.corrections.size(), 0U);
  // The lead covers 75 ms on the way and 30 ms of jitter, and has not drifted by the skew.
  EXPECT_NEAR(player.predicted().tick - match.server.now(), 0.1 * 240, 4);
}

TEST(Ownership, ACharacterPassesFromOneClientToAnotherWithNoCorrection) {
  for (const LateInput policy : {LateInput::kWait, LateInput::kRepeat}) {
    ServerSettings settings = server_settings();
    settings.late_input = policy;
    Match match(settings);
    const Player& first = match.add_player({.round_trip = 0.2}, forwards);
    Player& second = match.add_spectator({.round_trip = 0.1});
    second.script = [](const State&) { return Input{.stick_right = kFullStick}; };
    match.run(2);

    const CharacterId shared = *first.client.owned();
    const CharacterId other = match.spawn();
    EXPECT_FALSE(match.server.possess(second.id, shared));
    EXPECT_TRUE(match.server.possess(first.id, other));
    EXPECT_TRUE(match.server.possess(second.id, shared));
    match.run(2);

    EXPECT_EQ(first.client.owned(), other);
    EXPECT_FALSE(first.replica(shared)->predicted);
    EXPECT_EQ(match.server.state(other)->input.stick_forward, kFullStick);
    EXPECT_EQ(match.server.state(shared)->input.stick_right, kFullStick);
    EXPECT_EQ(first.corrections.size() + second.corrections.size(), 0U);
  }
}

TEST(Ownership, ACharacterWhoseClientLeavesStopsAndIsNotWaitedFor) {
  Match match(server_settings());
  Player& player = match.add_player(network("bad"), forwards);
  match.run(2);
  player.cut_until = match.time() + 100;
  match.run(0.4);

  EXPECT_TRUE(match.server.disconnect(player.id));
  match.run(2);
  EXPECT_EQ(match.state_of(player).tick, match.server.now());
  EXPECT_EQ(match.state_of(player).velocity, Velocity{});

  const Player& next = match.add_spectator(network("bad"));
  EXPECT_EQ(next.id.slot, player.id.slot);
  EXPECT_TRUE(match.server.possess(next.id, *player.client.owned()));
  match.run(2);
  EXPECT_NE(match.state_of(next).velocity, Velocity{});
  EXPECT_EQ(next.corrections.size(), 0U);
}

TEST(Ownership, AStaleIdNamesNobody) {
  ServerSettings settings = server_settings();
  settings.match.max_characters = 1;
  settings.max_clients = 1;
  Server server(settings);
  EXPECT_FALSE(server.spawn(2, {}));

  const CharacterId old_character = server.spawn(0, {}).value();
  const ClientId old_client = server.connect().value();
  EXPECT_FALSE(server.spawn(0, {}));
  EXPECT_FALSE(server.connect());
  server.despawn(old_character);
  server.disconnect(old_client);

  const CharacterId character = server.spawn(0, {}).value();
  const ClientId client = server.connect().value();
  server.tick();
  std::array<std::byte, kMaxPacketBytes> buffer{};
  EXPECT_EQ(server.state(old_character), nullptr);
  EXPECT_EQ(server.state({9, 0}), nullptr);
  EXPECT_EQ(server.write(old_client, buffer), 0U);
  EXPECT_FALSE(server.despawn(old_character) || server.disconnect(old_client));
  EXPECT_FALSE(server.knock_back(old_character, {}) || server.teleport(old_character, {}, 0));
  EXPECT_FALSE(server.possess(client, old_character) || server.possess(old_client, character));
  EXPECT_TRUE(server.possess(client, character));
}

TEST(Settings, AProblemIsNamed) {
  const auto problem = [](const std::function<void(ServerSettings&)>& change) {
    ServerSettings settings = server_settings();
    change(settings);
    const char* text = find_problem(settings);
    return text == nullptr ? "" : std::string(text).substr(0, std::string(text).find(' '));
  };

  EXPECT_EQ(problem([](auto&) {}), "");
  EXPECT_EQ(problem([](auto& s) { s.match.characters.clear(); }), "match.characters");
  EXPECT_EQ(problem([](auto& s) { s.match.characters[1] = nullptr; }), "match.characters");
  EXPECT_EQ(problem([](auto& s) { s.match.world = nullptr; }), "match.world");
  EXPECT_EQ(problem([](auto& s) { s.match.tick_rate = 241; }), "match.tick_rate");
  EXPECT_EQ(problem([](auto& s) { s.match.max_characters = 0; }), "match.max_characters");
  EXPECT_EQ(problem([](auto& s) { s.max_clients = -1; }), "max_clients");
  EXPECT_EQ(problem([](auto& s) { s.snapshot_rate = 61; }), "snapshot_rate");
  EXPECT_EQ(problem([](auto& s) { s.wait_budget = NAN; }), "wait_budget");

  EXPECT_EQ(find_problem(ClientSettings{server_settings().match}), nullptr);
  EXPECT_NE(find_problem(ClientSettings{server_settings().match, 0}), nullptr);
}

}  // namespace
}  // namespace surefoot::test
