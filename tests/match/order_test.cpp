#include <gtest/gtest.h>

#include <numeric>
#include <set>

#include "support/brawler.hpp"
#include "surefoot/match.hpp"

namespace surefoot::test {
namespace {

constexpr int kBrawlers = 8;
constexpr int kBrawlTicks = 1200;

// By player, whatever their slots.
struct BrawlOutcome {
  std::vector<std::uint64_t> states;  // after each tick
  std::set<std::array<int, 5>> hits;  // tick, attacker, victim, hitbox, guarded
  std::array<CharacterId, kBrawlers> ids;

  int player_of(CharacterId id) const {
    return static_cast<int>(std::find(ids.begin(), ids.end(), id) - ids.begin());
  }

  template <class Host>
  void note(const Host& host) {
    for (const CharacterId id : ids) {
      states.push_back(hash(*host.state(id)));
    }
    for (const Hit& hit : host.hits()) {
      hits.insert({static_cast<int>(host.now().value), player_of(hit.attacker),
                   player_of(hit.victim), hit.hitbox, hit.guarded ? 1 : 0});
    }
  }

  // Hits whose victims hit back on the same tick.
  std::ptrdiff_t trades() const {
    return std::count_if(hits.begin(), hits.end(), [&](const auto& hit) {
      const auto back = hits.lower_bound({hit[0], hit[2], hit[1]});
      return back != hits.end() &&
             std::tie((*back)[0], (*back)[1], (*back)[2]) == std::tie(hit[0], hit[2], hit[1]);
    });
  }
};

// Seed 0 keeps the players' order. Any other shuffles it, and leaves empty slots between them.
template <class Host, class Join>
BrawlOutcome spawn_shuffled(Host& host, std::uint64_t seed, const Join& join) {
  Random random(seed);
  std::array<int, kBrawlers> order{};
  std::iota(order.begin(), order.end(), 0);
  for (std::uint32_t left = kBrawlers; seed != 0 && left > 1; --left) {
    std::swap(order[left - 1], order[random.below(left)]);
  }

  BrawlOutcome outcome;
  std::vector<CharacterId> fillers;
  for (const int player : order) {
    if (seed != 0 && random.chance(0.5)) {
      fillers.push_back(host.spawn(0, {}).value());
    }
    outcome.ids[player] = join(position_from_metres(player % 4 - 1.5, 0, player < 4 ? -1 : 1));
  }
  for (const CharacterId filler : fillers) {
    host.despawn(filler);
  }
  return outcome;
}

BrawlOutcome brawl_in_a_match(std::uint64_t seed) {
  surefoot::Match match(brawl_settings(2 * kBrawlers));
  BrawlOutcome outcome =
      spawn_shuffled(match, seed, [&](Position at) { return match.spawn(0, at).value(); });

  std::array<Input, 2 * std::size_t{kBrawlers}> inputs;
  for (int tick = 0; tick < kBrawlTicks; ++tick) {
    for (const CharacterId id : outcome.ids) {
      inputs[id.slot] = brawl_input(outcome.player_of(id), *match.state(id));
    }
    match.tick(inputs);
    outcome.note(match);
  }
  return outcome;
}

// Player N sees the others `1 + N * lag_step` ticks late.
BrawlOutcome brawl_on_a_server(std::uint64_t seed, int lag_step, float max_trade) {
  HandFedServer host(
      {.match = brawl_settings(2 * kBrawlers), .max_clients = kBrawlers, .max_trade = max_trade});
  BrawlOutcome outcome =
      spawn_shuffled(host.server, seed, [&](Position at) { return host.join(at); });

  for (int tick = 0; tick < kBrawlTicks; ++tick) {
    for (const CharacterId id : outcome.ids) {
      const int player = outcome.player_of(id);
      host.send(id, brawl_input(player, *host.server.state(id)), lagging(1 + player * lag_step));
    }
    host.server.tick();
    outcome.note(host.server);
  }
  EXPECT_EQ(host.server.counters().ticks_waited, 0U);
  return outcome;
}

void expect_same_outcome(const BrawlOutcome& first, const BrawlOutcome& second) {
  EXPECT_GT(first.hits.size(), 100U);
  EXPECT_GT(first.trades(), 20);
  EXPECT_TRUE(first.hits == second.hits);
  EXPECT_TRUE(first.states == second.states);
}

TEST(Order, ShufflingThePlayersOfAMatchChangesNothing) {
  const BrawlOutcome plain = brawl_in_a_match(0);
  for (const std::uint64_t seed : {1, 2}) {
    const BrawlOutcome shuffled = brawl_in_a_match(seed);
    EXPECT_NE(plain.ids, shuffled.ids);
    expect_same_outcome(plain, shuffled);
  }
}

TEST(Order, ShufflingThePlayersOfAServerChangesNothingWhateverTheirLags) {
  expect_same_outcome(brawl_on_a_server(0, 2, 0.4F), brawl_on_a_server(3, 2, 0.4F));
}

TEST(Order, AServerWhosePlayersHaveNoLagTicksAsAMatchDoes) {
  expect_same_outcome(brawl_in_a_match(0), brawl_on_a_server(4, 0, 0));
}

TEST(Order, MannequinsWhoThrowAreTheSameInReverseAndRestoredOnEveryTick) {
  MatchSettings settings = brawl_settings(kBrawlers);
  settings.characters = {mannequin()};
  surefoot::Match plain(settings);
  surefoot::Match reversed(settings);
  const auto mirror = [](int slot) { return static_cast<std::uint16_t>(kBrawlers - 1 - slot); };
  const auto start = [](int player) { return position_from_metres(player % 3, 0, player * 0.3); };
  for (int player = 0; player < kBrawlers; ++player) {
    plain.spawn(0, start(player));
    reversed.spawn(0, start(mirror(player)));
  }

  Random random(7);
  const auto buttons = static_cast<std::uint32_t>(mannequin()->graph.buttons.size());
  std::vector<std::byte> room(reversed.max_save_size());
  std::array<Input, kBrawlers> inputs;
  int throws = 0;
  for (int tick = 0; tick < kBrawlTicks; ++tick) {
    for (const CharacterId id : plain.characters()) {
      inputs[id.slot] = brawl_input(id.slot, *plain.state(id));
      inputs[id.slot].buttons =
          static_cast<std::uint16_t>(tick % 10 == 0 ? 1U << random.below(buttons) : 0);
    }
    plain.tick(inputs);
    std::reverse(inputs.begin(), inputs.end());
    ASSERT_TRUE(reversed.restore({room.data(), reversed.save(room)}));
    reversed.tick(inputs);

    for (const CharacterId id : plain.characters()) {
      ASSERT_EQ(hash(*plain.state(id)), hash(*reversed.state({mirror(id.slot)}))) << tick;
    }
    for (const Hit& hit : plain.hits()) {
      throws += mannequin()->combat.attacks[hit.attack].hold ? 1 : 0;
    }
  }
  EXPECT_GT(throws, 3);
}

TEST(Order, TwoWhoPunchOnOneTickBothLandAndAreHurtOnTheNext) {
  surefoot::Match match(brawl_settings(2));
  const CharacterId first = match.spawn(0, {}).value();
  const CharacterId second = match.spawn(0, position_from_metres(0, 0, 0.9)).value();
  const std::array<Input, 2> inputs{{{.buttons = kPunch}, {.buttons = kPunch}}};
  for (int tick = 0; tick < 60 && match.hits().empty(); ++tick) {
    match.tick(inputs);
  }

  EXPECT_EQ(match.hits().size(), 2U);
  for (const int health : {100, 90}) {
    EXPECT_EQ(match.state(first)->values[0], health);
    EXPECT_EQ(match.state(second)->values[0], health);
    match.tick(inputs);
  }
}

}  // namespace
}  // namespace surefoot::test
