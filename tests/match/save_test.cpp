#include <gtest/gtest.h>

#include "math/hash.hpp"
#include "support/brawler.hpp"
#include "support/round_rules.hpp"

namespace surefoot::test {
namespace {

using Save = std::vector<std::byte>;

class Rollback : public testing::Test {
 protected:
  Rollback() {
    for (int player = 0; player < 3; ++player) {
      match_.spawn(0, position_from_metres(player, 0, 0.1 * player));
    }
  }

  // Returns a hash of all that the tick shows, which owes nothing to Match::checksum.
  static std::uint64_t play_tick(surefoot::Match& match) {
    std::array<Input, 4> inputs;
    for (const CharacterId id : match.characters()) {
      inputs[id.slot] = brawl_input(id.slot, *match.state(id));
    }
    match.tick(inputs);

    std::vector<std::uint64_t> shown{match.now().value, hash_bytes(match.data())};
    for (const CharacterId id : match.characters()) {
      shown.insert(shown.end(), {id.generation, hash(*match.state(id))});
    }
    for (const Hit& hit : match.hits()) {
      shown.insert(shown.end(), {hit.attacker.slot, hit.victim.slot, hit.swing, hit.hitbox});
    }
    for (const GameEvent& event : match.events()) {
      shown.push_back(event.id);
    }
    return hash_bytes(std::as_bytes(std::span(shown)));
  }

  Save save() const {
    Save bytes(match_.max_save_size());
    bytes.resize(match_.save(bytes));
    return bytes;
  }

  // Until a hit is owed and its swing is remembered.
  void play_to_a_hit() {
    for (int tick = 0; tick < 600 && match_.hits().empty(); ++tick) {
      play_tick(match_);
    }
    ASSERT_FALSE(match_.hits().empty());
  }

  RoundRules rules_;
  MatchSettings settings_ = brawl_settings(4, &rules_);
  surefoot::Match match_{settings_, Tick{UINT32_MAX - 300}};
};

TEST_F(Rollback, FromEveryTickOfABrawlTheSameTicksFollow) {
  constexpr int kBack = 3;
  std::size_t hits = 0;
  surefoot::Match other(settings_);
  for (int tick = 0; tick < 700; ++tick) {
    // The host's own doings between ticks are saved too.
    if (tick % 100 == 50) {
      match_.despawn(match_.characters()[2]);
      match_.spawn(0, match_.state(match_.characters()[0])->position + kLeft * 0.4F);
      match_.hurt(match_.characters()[1], {.damage = 3, .knockback = {1, 2, 0}});
    }

    const Save saved = save();
    std::array<std::uint64_t, kBack> first{};
    for (std::uint64_t& shown : first) {
      shown = play_tick(match_);
    }

    ASSERT_TRUE(other.restore(saved));
    for (const std::uint64_t shown : first) {
      ASSERT_EQ(play_tick(other), shown) << tick;
    }
    ASSERT_EQ(other.checksum(), match_.checksum());

    ASSERT_TRUE(match_.restore(saved));
    ASSERT_EQ(save(), saved);
    ASSERT_EQ(play_tick(match_), first[0]) << tick;
    hits += match_.hits().size();
  }
  EXPECT_GT(hits, 15U);
  EXPECT_EQ(RoundRules::read(match_.data()).number, 2);
}

TEST_F(Rollback, AMatchThatIsRestoredOnEveryTickPlaysAsOneThatNeverIs) {
  surefoot::Match straight(settings_);
  ASSERT_TRUE(straight.restore(save()));
  for (int tick = 0; tick < 700; ++tick) {
    ASSERT_TRUE(match_.restore(save()));
    ASSERT_EQ(play_tick(match_), play_tick(straight)) << tick;
  }
}

TEST_F(Rollback, ASpawnAndADespawnAreUndone) {
  const CharacterId gone = match_.characters()[0];
  const Save saved = save();
  match_.despawn(gone);
  const CharacterId heir = match_.spawn(0, {}).value();
  const CharacterId extra = match_.spawn(0, {}).value();

  ASSERT_TRUE(match_.restore(saved));
  EXPECT_NE(match_.state(gone), nullptr);
  EXPECT_EQ(match_.state(heir), nullptr);
  EXPECT_EQ(match_.state(extra), nullptr);
}

TEST_F(Rollback, TheChecksumCoversWhatIsPendingAndTheGamesData) {
  const Save saved = save();
  const std::uint64_t plain = match_.checksum();
  match_.hurt(match_.characters()[0], {.damage = 1});
  EXPECT_NE(match_.checksum(), plain);
  ASSERT_TRUE(match_.restore(saved));
  EXPECT_EQ(match_.checksum(), plain);

  struct HastyRules : RoundRules {
    void step(MatchTick& match, Round& round) const override {
      RoundRules::step(match, round);
      --round.ticks_left;
    }
  };
  const HastyRules hasty;
  surefoot::Match other(brawl_settings(4, &hasty));
  ASSERT_TRUE(other.restore(saved));
  other.tick({});
  match_.tick({});
  EXPECT_NE(other.checksum(), match_.checksum());
}

TEST_F(Rollback, ADamagedOrWronglySizedSaveIsRefusedAndChangesNothing) {
  play_to_a_hit();
  const Save good = save();
  play_tick(match_);
  const std::uint64_t before = match_.checksum();

  for (std::size_t index = 0; index < good.size(); ++index) {
    Save damaged = good;
    damaged[index] ^= std::byte{1} << (index % 8);
    EXPECT_FALSE(match_.restore(damaged));
    EXPECT_FALSE(match_.restore(std::span(good).first(index)));
  }
  Save padded = good;
  padded.push_back({});
  EXPECT_FALSE(match_.restore(padded));
  EXPECT_EQ(match_.checksum(), before);

  Save small(save().size() - 1);
  EXPECT_EQ(match_.save(small), 0U);
}

TEST_F(Rollback, ASaveOfOtherSettingsIsRefused) {
  std::array<MatchSettings, 4> others{settings_, settings_, settings_, settings_};
  others[0].tick_rate = 30;
  others[1].max_characters = 5;
  others[2].meet = false;
  others[3].game = nullptr;
  for (const MatchSettings& other : others) {
    EXPECT_FALSE(surefoot::Match(other).restore(save()));
  }
}

// Some of these are sound saves of other matches.
TEST_F(Rollback, GarbageWithACorrectChecksumIsRefusedOrCanBePlayedOn) {
  play_to_a_hit();
  const Save good = save();
  const std::size_t body = good.size() - sizeof(std::uint64_t);

  int refused = 0;
  for (std::size_t index = 0; index < body; ++index) {
    Save forged = good;
    forged[index] = ~forged[index];
    const std::uint64_t sum = hash_bytes(std::span(forged).first(body));
    std::memcpy(&forged[body], &sum, sizeof sum);

    const std::uint64_t before = match_.checksum();
    if (!match_.restore(forged)) {
      ++refused;
      ASSERT_EQ(match_.checksum(), before);
      continue;
    }
    play_tick(match_);
    for (const CharacterId id : match_.characters()) {
      ASSERT_TRUE(is_valid(*brawler(), *match_.state(id))) << index;
    }
  }
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace surefoot::test
