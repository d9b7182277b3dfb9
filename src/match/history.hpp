#pragma once

#include <optional>

#include "match/ring.hpp"
#include "surefoot/client.hpp"

namespace surefoot {

// The recent states of one character, by its own tick. There may be gaps.
class History {
 public:
  explicit History(int least_ticks) : states_(least_ticks) {}

  // Forgets all else.
  void restart(const State& state);
  // In any order. It replaces a state of the same tick, and ignores one that is too old to keep.
  void put(const State& state);

  // The rest need a `restart` first.
  const State& newest() const { return *states_[newest_]; }
  const State* find(Tick tick) const;
  Bracket bracket(TickTime time) const;

 private:
  Ring<std::optional<State>> states_;
  Tick oldest_;
  Tick newest_;
};

}  // namespace surefoot
