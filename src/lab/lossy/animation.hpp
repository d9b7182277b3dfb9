// The `lossy` baseline's animation data: quantised, and sent as a delta against the packet before,
// whether or not that one arrived.
#pragma once

#include <array>
#include <cstdint>

#include "asset/character.hpp"
#include "surefoot/state.hpp"

namespace surefoot::lossy {

// A phase has ten bits on the wire and a parameter eight and a sign.
inline constexpr int kPhaseQuantum = kWholePhase / 1024;
inline constexpr int kParameterQuantum = kParameterSteps / 256;

// What is replicated normally: the root, and the intent that extrapolation needs.
State without_animation(State state);

// One character in one packet. Phases and parameters are in quanta.
struct Update {
  // It takes so few bits that it is always there, and nobody stays in a wrong state.
  std::uint8_t state = 0;
  int ticks = 0;  // since the packet before
  int phase_change = 0;
  std::array<int, kMaxParameters> parameter_changes{};

  bool entered = false;  // the state began since the packet before
  bool refresh = false;
  // With either.
  std::uint32_t age = 0;  // of the state, in ticks
  int phase = 0;
  // With `refresh`.
  std::array<int, kMaxParameters> parameters{};
};

// Both ends are quantised before they are subtracted, so only a loss makes the sum drift.
Update update_between(const Graph& graph, const State& before, const State& now, bool refresh);

template <class Stream>
void code_update(Stream& stream, const Graph& graph, Update& update);

}  // namespace surefoot::lossy
