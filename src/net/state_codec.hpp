// A state as its differences from what an earlier state predicts. It is lossless and uses only
// integers, and it needs neither the character nor the world.
#pragma once

#include "net/bit_stream.hpp"
#include "step/observed.hpp"

namespace surefoot {

// `baseline` is a state of the same character from at most a second earlier, or null to code
// `state` whole. A reader starts from a blank state with only its tick set: that is not coded.
template <class Stream>
void code_state(Stream& stream, State& state, const State* baseline, int tick_rate);

// The same, against what an observer has of `baseline`, since its ends may differ on who owned it.
template <class Stream>
void code_snapshot_state(Stream& stream, State& state, const State* baseline,
                         const Character& character, int tick_rate) {
  const State seen = baseline != nullptr ? observed(*baseline, character) : State{};
  code_state(stream, state, baseline != nullptr ? &seen : nullptr, tick_rate);
}

}  // namespace surefoot
