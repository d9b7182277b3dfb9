// Brings several peers' events together by tick. Their clocks are never compared.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "capture/reader.hpp"

namespace surefoot::diagnosing {

// The server's is first, if there is one. A peer is known by its index here.
using Captures = std::vector<CaptureReader*>;

// Visits every event of every capture, each peer's in order. The server's step of a tick is
// visited before any client's event about that tick, and at most ticks_in_play() before it.
Result<void> read_in_step(const Captures& captures,
                          const std::function<void(std::size_t peer, const Event& event)>& visit);

int ticks_in_play(const Captures& captures);

// The same state has `tick` in one capture and `tick + ticks` in the other.
struct TickShift {
  Tick tick;
  int ticks = 0;
  std::uint16_t slot = 0;
};

// Empty unless `second` holds the motion of `first` under other tick numbers.
Result<std::optional<TickShift>> find_tick_shift(CaptureReader& first, CaptureReader& second);

}  // namespace surefoot::diagnosing
