// Finding a command in State::presses.
#pragma once

#include "asset/triggers.hpp"

namespace surefoot {

// Bit N is set if press N is a step of `command`, whose last is at most `buffer` ticks old. 0 if it
// has not been entered. Other presses may lie between its steps.
unsigned match_command(const Command& command, int buffer, const State& state);

}  // namespace surefoot
