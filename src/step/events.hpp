#pragma once

#include "asset/character.hpp"
#include "surefoot/events.hpp"

namespace surefoot {

inline bool has_events(const Character& character) {
  return !character.graph.triggers.events.empty();
}

// Whether both began what they play, on every layer, on the same tick.
bool share_visits(const State& a, const State& b);

// Whether no step from `state` on can fire `event`.
bool is_past(const Graph& graph, const GameEvent& event, const State& state);

}  // namespace surefoot
