// Bringing the two characters of a paired action into line. In a state with no warp, State::goal
// holds what is left to do: x and z in the units of Position, and in y a turn in those of Angle.
// Being relative, it rides platforms and adds to root motion.
#pragma once

#include "step/stages.hpp"

namespace surefoot {

// As Blow::seized: it is brought to Effects::destination, and stays in whatever state it is in.
inline constexpr std::uint32_t kOnlyLineUp = kMaxStates + 1;

// In metres. State::goal has room for nearly 8.
inline constexpr float kLongestLineUp = 3;

// The transition by which a hold takes a character from its state to `held`, if it has one.
std::optional<std::uint16_t> way_into_hold(const Graph& graph, std::uint8_t from, std::size_t held);

// Does what Blow::seized asks.
void be_seized(const StepContext& context, const Effects& effects, State& state);

bool is_lining_up(const StepContext& context, const State& state);

// Makes this tick's part of the turn. Returns `wanted` as if it had made all of it.
Vec3 turn_into_line(const StepContext& context, Vec3 wanted, State& state);

// Moves the capsule by `request` and this tick's part of the way.
MoveResult move_into_line(const StepContext& context, MoveRequest request, State& state);

}  // namespace surefoot
