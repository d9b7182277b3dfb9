// A state as its differences from what an earlier state predicts. It is lossless and uses only
// integers, and it needs neither the character nor the world.
#pragma once

#include "net/bit_stream.hpp"
#include "surefoot/state.hpp"

namespace surefoot {

// `state.tick` is not coded: the reader sets it first. `baseline` is an earlier state of the
// same character, or null to code `state` whole. Records past `record_count` are not coded.
template <class Stream>
void code_state(Stream& stream, State& state, const State* baseline);

}  // namespace surefoot
