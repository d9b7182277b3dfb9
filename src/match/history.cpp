#include "match/history.hpp"

#include <algorithm>

namespace surefoot {

void History::restart(const State& state) {
  states_.fill(std::nullopt);
  states_[state.tick] = state;
  oldest_ = state.tick;
  newest_ = state.tick;
}

void History::put(const State& state) {
  const int ahead = state.tick - newest_;
  if (ahead <= -states_.size()) {
    return;
  }
  if (ahead >= states_.size()) {
    restart(state);
    return;
  }

  for (int skipped = 1; skipped < ahead; ++skipped) {
    states_[newest_ + skipped].reset();
  }
  states_[state.tick] = state;
  newest_ = std::max(newest_, state.tick);

  oldest_ = std::max(std::min(oldest_, state.tick), newest_ - (states_.size() - 1));
  while (!states_[oldest_]) {
    oldest_ = oldest_ + 1;
  }
}

const State* History::find(Tick tick) const {
  const std::optional<State>& state = states_[tick];
  return state && state->tick == tick ? &*state : nullptr;
}

Bracket History::bracket(TickTime time) const {
  const int ahead = time.tick - newest_;
  if (ahead >= 0 || ahead < oldest_ - newest_) {
    const State* nearest = find(ahead >= 0 ? newest_ : oldest_);
    return {nearest, nearest, 0};
  }

  Tick from = time.tick;
  while (!states_[from]) {
    from = from - 1;
  }
  Tick to = time.tick + 1;
  while (!states_[to]) {
    to = to + 1;
  }

  const float ticks = static_cast<float>(time.tick - from) + time.fraction;
  return {find(from), find(to), ticks / static_cast<float>(to - from)};
}

}  // namespace surefoot
