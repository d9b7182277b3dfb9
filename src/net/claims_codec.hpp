#pragma once

#include <algorithm>
#include <tuple>

#include "match/claims.hpp"
#include "net/bit_stream.hpp"
#include "net/limits.hpp"

namespace surefoot {

template <class Stream>
void code_character_id(Stream& stream, CharacterId& id) {
  code_count(stream, id.slot, 3, kMaxCharacters - 1);
  code_count(stream, id.generation, 0, UINT16_MAX);
}

// Against those of the next tick. Lags all shift together, by where the frame fell in the tick.
template <class Stream>
void code_claims(Stream& stream, Claims& claims, const Claims& later) {
  constexpr int kShiftOrder = 7;
  const auto code_lag = [&](std::int32_t& lag, std::int32_t guess, int order) {
    code_if_changed(stream, lag, guess, order);
    const bool in_range = lag >= 0 && lag <= kMaxClaimedTicks * kPartsPerTick;
    stream.require(in_range);
    lag = in_range ? lag : 0;
  };

  code_lag(claims.usual_lag, later.usual_lag, kShiftOrder);
  code_if_changed(stream, claims.blind_ticks, later.blind_ticks, 1);
  if (code_changed(stream, claims.count, later.count)) {
    code_count(stream, claims.count, 2, kMaxClaims);
  }

  for (std::size_t index = 0; index < claims.count; ++index) {
    Claim& claim = claims.items[index];
    const Claim& guess = later.items[index];
    if (code_changed(stream, claim.id, guess.id)) {
      code_character_id(stream, claim.id);
    }
    stream.require(index == 0 || claim.id.slot > claims.items[index - 1].id.slot);

    const bool listed = index < later.count;
    code_lag(claim.lag, claims.usual_lag + (listed ? guess.lag - later.usual_lag : 0), 2);
    if (code_changed(stream, std::tie(claim.back, claim.ahead),
                     std::tie(guess.back, guess.ahead))) {
      code_count(stream, claim.back, 0, kMaxClaimedTicks);
      code_count(stream, claim.ahead, 1, kMaxClaimedTicks);
    }
  }
  std::fill(claims.items.begin() + claims.count, claims.items.end(), Claim{});
}

}  // namespace surefoot
