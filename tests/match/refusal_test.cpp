// Queries, sightings and claims that name nobody or make no sense.
#include <gtest/gtest.h>

#include <limits>

#include "math/hash.hpp"
#include "support/brawler.hpp"
#include "surefoot/client.hpp"
#include "surefoot/match.hpp"

namespace surefoot::test {
namespace {

constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN();
constexpr float kEndless = std::numeric_limits<float>::infinity();

// In a match of 4 slots whose slot 1 is in its second generation: its first, one to come, a slot
// that was never used, and slots that the match lacks.
constexpr std::array<CharacterId, 5> kNobodies{{{1, 0}, {1, 2}, {3, 0}, {4, 0}, {4095, 65535}}};

// Through the trunk of one who stands 0.9 m along Z.
Ray ray_ahead() {
  return {position_from_metres(0, 1.1, 0.4), kForward, 10};
}

std::vector<Ray> senseless_rays() {
  const Position from = ray_ahead().origin;
  return {{from, {}, 10},
          {from, {kNotANumber, 0, 1}, 10},
          {from, {0, 0, kEndless}, 10},
          {from, kForward, kNotANumber},
          {from, kForward, kEndless},
          {from, kForward, -1},
          {from, kForward, 10, kNotANumber},
          {from, kForward, 10, -1},
          {{INT32_MIN, 0, INT32_MAX}, kForward, 10}};
}

TEST(Refusal, RulesThatNameNobodyOrMakeNoSenseChangeNothing) {
  struct Careless : MatchRules {
    std::size_t data_size() const override { return 0; }
    void start_data(std::span<std::byte> /*data*/) const override {}
    void step_data(MatchTick& match, std::span<std::byte> /*data*/) const override {
      for (const CharacterId id : kNobodies) {
        EXPECT_FALSE(match.state(id) || match.kind(id) || match.exposure(id, {}));
        EXPECT_FALSE(match.hurt(id, {.damage = 50}) || match.teleport(id, {}, 0));
        EXPECT_FALSE(match.touch(id, {}, 5) || match.cast_ray(id, match.now(), ray_ahead()));
        EXPECT_TRUE(match.cast_ray(ray_ahead(), id));
      }
      for (const Ray& ray : senseless_rays()) {
        EXPECT_FALSE(match.cast_ray(ray, {}) || match.cast_ray({0}, match.now(), ray));
      }
      EXPECT_FALSE(match.hurt({0}, {.damage = 50, .stun = kNotANumber}));
      EXPECT_FALSE(match.hurt({0}, {.damage = 50, .hit_stop = -1}));
      EXPECT_FALSE(match.touch({0}, {}, kNotANumber));
      EXPECT_TRUE(match.touch({0}, {}, 5) && match.cast_ray({0}, match.now(), ray_ahead()));
    }
  };

  const auto checksum_with = [](const MatchRules* rules) {
    surefoot::Match match(brawl_settings(4, rules));
    match.spawn(0, {});
    match.despawn(match.spawn(0, {}).value());
    match.spawn(0, position_from_metres(0, 0, 0.9));
    match.tick({});
    for (const CharacterId id : rules != nullptr ? kNobodies : std::span<const CharacterId>()) {
      EXPECT_FALSE(match.despawn(id) || match.hurt(id, {.damage = 50}) ||
                   match.teleport(id, {}, 0) || match.state(id));
    }
    return match.checksum();
  };
  const Careless careless;
  EXPECT_EQ(checksum_with(&careless), checksum_with(nullptr));
}

struct Sparring : HandFedServer {
  Sparring() : HandFedServer({.match = brawl_settings(4), .max_clients = 3}) {
    first = join({});
    server.despawn(server.spawn(0, {}).value());
    second = join(position_from_metres(0, 0, 0.9));
  }

  // A hash of every state of a fight in which the first player claims `claims`.
  std::uint64_t fight(const Claims& claims) {
    std::uint64_t all = kEmptyHash;
    std::size_t hits = 0;
    for (int tick = 0; tick < 400; ++tick) {
      EXPECT_TRUE(send(first, brawl_input(0, *server.state(first)), claims));
      send(second, brawl_input(1, *server.state(second)), lagging(4));
      server.tick();
      hits += server.hits().size();
      for (const CharacterId id : {first, second}) {
        all = hash_bytes(std::as_bytes(std::span(server.state(id), 1)), all);
      }
    }
    EXPECT_GT(hits, 3U);
    return all;
  }

  CharacterId first;
  CharacterId second;
};

Claims with_claim(Claims claims, const Claim& claim) {
  claims.items[claims.count++] = claim;
  return claims;
}

TEST(Refusal, AServersQueriesThatNameNobodyOrMakeNoSenseChangeNothing) {
  Sparring careless;
  Sparring plain;
  Server& server = careless.server;
  for (Sparring* sparring : {&careless, &plain}) {
    sparring->send(sparring->first, {}, lagging(1));
    sparring->send(sparring->second, {}, lagging(1));
    sparring->server.tick();
  }

  for (const CharacterId id : kNobodies) {
    EXPECT_FALSE(server.cast_ray(id, server.now(), ray_ahead()));
    EXPECT_FALSE(server.hurt(id, {.damage = 50}));
  }
  for (const Ray& ray : senseless_rays()) {
    EXPECT_FALSE(server.cast_ray(careless.first, server.now(), ray));
  }
  for (const int ticks : {1, 32, -32, 1 << 30}) {
    EXPECT_FALSE(server.cast_ray(careless.first, server.now() + ticks, ray_ahead()));
  }
  EXPECT_EQ(server.counters().skeletons_built, 0U);
  EXPECT_EQ(server.cast_ray(careless.first, server.now(), ray_ahead()).value().character,
            careless.second);
  EXPECT_EQ(careless.fight(lagging(4)), plain.fight(lagging(4)));
}

TEST(Refusal, AClaimOnNobodyOrOnOneselfCountsForNothing) {
  const std::uint64_t plain = Sparring().fight(lagging(4));
  const auto claiming = [](CharacterId id) {
    return Sparring().fight(with_claim(lagging(4), {id, 20 * kPartsPerTick}));
  };
  for (const CharacterId id : kNobodies) {
    EXPECT_EQ(claiming(id), plain) << id.slot;
  }
  EXPECT_EQ(claiming({0, 0}), plain);
  EXPECT_NE(claiming({1, 1}), plain);
}

TEST(Refusal, AClaimOfTheFutureOrOfLongAgoIsHeldToWhatTheServerHas) {
  const auto claiming = [](int ticks, std::uint16_t back = 0, std::uint16_t ahead = 0) {
    return Sparring().fight(with_claim(lagging(4), {{1, 1}, ticks * kPartsPerTick, back, ahead}));
  };

  const std::uint64_t newest = claiming(1);
  EXPECT_EQ(claiming(0), newest);
  EXPECT_EQ(claiming(1, 0, kMaxClaimedTicks), newest);
  EXPECT_EQ(claiming(1, kMaxClaimedTicks, kMaxClaimedTicks), newest);

  // Half a second before the last tick.
  const std::uint64_t oldest = claiming(31);
  EXPECT_EQ(claiming(kMaxClaimedTicks), oldest);
  EXPECT_NE(claiming(30), oldest);
}

TEST(Refusal, APacketWithImpossibleClaimsIsMalformed) {
  const Claim other{{1, 1}};
  Sparring sparring;
  for (const Claims& claims :
       {Claims{-1}, Claims{kMaxClaimedTicks * kPartsPerTick + 1}, Claims{INT32_MAX},
        with_claim({}, {other.id, -1}), with_claim({}, {other.id, 0, kMaxClaimedTicks + 1}),
        with_claim({}, {{4096, 0}}), with_claim(with_claim({}, other), other)}) {
    EXPECT_FALSE(sparring.send(sparring.first, {.buttons = kDodge}, claims));
  }
  EXPECT_EQ(sparring.fight(lagging(4)), Sparring().fight(lagging(4)));
}

// All that a client sends in a fight in which it also passes `extra` on every tick.
std::uint64_t packets_with(std::span<const Sighting> extra) {
  const MatchSettings settings = brawl_settings(4);
  Server server({.match = settings, .max_clients = 1});
  Client client({.match = settings});
  const ClientId id = server.connect().value();
  server.possess(id, server.spawn(0, {}).value());
  server.despawn(server.spawn(0, {}).value());
  const CharacterId other = server.spawn(0, position_from_metres(0, 0, 0.9)).value();

  std::uint64_t all = kEmptyHash;
  std::array<std::byte, kMaxPacketBytes> packet{};
  for (int tick = 1; tick <= 120; ++tick) {
    const double now = tick / 60.0;
    server.tick();
    client.receive({packet.data(), server.write(id, packet)}, now);

    const Tick shown = server.now() - 2;
    std::vector<Sighting> sightings{{other, {shown, 0.5F}, shown, shown + 1}};
    sightings.insert(sightings.begin(), extra.begin(), extra.end());
    while (client.tick_due(now)) {
      client.tick(brawl_input(0, *client.replicas()[0].newest), sightings);
    }
    for (const Ray& ray : senseless_rays()) {
      EXPECT_FALSE(client.cast_ray(ray));
    }

    const std::span<const std::byte> sent(packet.data(), client.write(packet, now));
    all = hash_bytes(sent, all);
    EXPECT_TRUE(sent.empty() || server.receive(id, sent));
  }
  EXPECT_LT(server.state(other)->values[0], 100);
  return all;
}

TEST(Refusal, ASightingOfNobodyOrOfOneselfCountsForNothing) {
  std::vector<Sighting> nobodies{{{0, 0}}, {{65535, 0}}};
  for (const CharacterId id : kNobodies) {
    nobodies.push_back({id, {{1000}}, {1000}, {1000}});
  }
  EXPECT_EQ(packets_with(nobodies), packets_with({}));
}

TEST(Refusal, ASightingAtASenselessInstantStillGivesPacketsThatTheServerTakes) {
  for (const Sighting& sighting :
       {Sighting{{1, 1}, {{1U << 30U}}, {5}, {3}}, Sighting{{1, 1}, {{5}, kNotANumber}, {5}, {6}},
        Sighting{{1, 1}, {{5}, -kEndless}, {1U << 31U}, {0}}}) {
    packets_with({&sighting, 1});
  }
}

TEST(Skeletons, AreBuiltOnlyForThoseWhomAQueryComesNear) {
  // A row along X, 10 m apart, and one more who stands right in front of the first.
  HandFedServer host({.match = brawl_settings(21), .max_clients = 21});
  Server& server = host.server;
  std::vector<CharacterId> ids;
  ids.reserve(21);
  for (int player = 0; player < 20; ++player) {
    ids.push_back(host.join(position_from_metres(10 * player, 0, 0)));
  }
  ids.push_back(host.join(position_from_metres(0, 0, 0.9)));
  const auto skeletons_while = [&](const std::function<bool(CharacterId)>& punches) {
    const std::uint64_t before = server.counters().skeletons_built;
    for (int tick = 0; tick < 40; ++tick) {
      for (const CharacterId id : ids) {
        host.send(id, {.buttons = tick == 0 && punches(id) ? kPunch : std::uint16_t{0}},
                  lagging(4));
      }
      server.tick();
    }
    return server.counters().skeletons_built - before;
  };
  const auto skeletons_for = [&](const Ray& ray) {
    const std::uint64_t before = server.counters().skeletons_built;
    server.cast_ray(ids[0], server.now(), ray);
    return server.counters().skeletons_built - before;
  };

  EXPECT_EQ(skeletons_while([](CharacterId) { return false; }), 0U);
  EXPECT_EQ(skeletons_while([](CharacterId id) { return id.slot > 0 && id.slot < 20; }), 0U);
  // The attacker before and after the step that lands, and its victim.
  EXPECT_EQ(skeletons_while([](CharacterId id) { return id.slot == 0; }), 3U);

  EXPECT_EQ(skeletons_for({position_from_metres(0, 1, -10), kLeft, 200}), 0U);
  EXPECT_EQ(skeletons_for({position_from_metres(50, 1, -10), kForward, 200}), 1U);
}

}  // namespace
}  // namespace surefoot::test
