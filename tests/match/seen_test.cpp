#include "match/seen.hpp"

#include <gtest/gtest.h>

#include "math/random.hpp"
#include "support/brawler.hpp"

namespace surefoot::test {
namespace {

// The server skips such a character and its owner does not, so one miss would be a correction.
TEST(Viewpoint, NobodyIsSurelyBeyondWhereTheClaimPutsThem) {
  const MatchSettings match = brawl_settings(2);
  const Viewpoint viewpoint(match, nullptr, {40});
  Random random(8);
  const auto somewhere = [&](float metres) {
    return Vec3{random.between(-metres, metres), 0, random.between(-metres, metres)};
  };

  int skipped = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    const auto gap = static_cast<std::uint16_t>(1 + random.below(12));
    const State from{.tick = {10}, .velocity = velocity_from_metres(somewhere(12)), .grounded = 1};
    const State to{.tick = from.tick + gap,
                   .position = Position{} + somewhere(0.1F * random.between(0, gap)),
                   .velocity = velocity_from_metres(somewhere(12)),
                   .grounded = 1};
    History history(32);
    history.restart(from);
    history.put(to);

    const TickTime time{from.tick + static_cast<int>(random.below(gap)), random.between(0, 1)};
    const Claim claim = claim_of({{}, time, from.tick, to.tick}, {41});
    const Position centre = Position{} + somewhere(4);
    const float metres = length(viewpoint.claimed({}, history, claim).value().position - centre);
    ASSERT_FALSE(viewpoint.is_surely_beyond(history, claim, centre, metres));
    skipped += viewpoint.is_surely_beyond(history, claim, centre, metres / 2) ? 1 : 0;
  }
  EXPECT_GT(skipped, 500);
}

}  // namespace
}  // namespace surefoot::test
