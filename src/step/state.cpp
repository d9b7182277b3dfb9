#include <algorithm>
#include <bit>
#include <type_traits>

#include "math/hash.hpp"
#include "math/quantise.hpp"
#include "step/layers.hpp"
#include "step/records.hpp"
#include "surefoot/step.hpp"

namespace surefoot {

static_assert(std::has_unique_object_representations_v<State>);
static_assert(std::has_unique_object_representations_v<Effects>);
static_assert(sizeof(State) <= 256);
static_assert(std::endian::native == std::endian::little, "states are hashed as bytes");

namespace {

// A target's unit is 2^3 of a position's, so 16 bits span 128 m. The reach leaves room to move.
constexpr int kTargetShift = 3;
constexpr float kTargetReach = 60;

bool are_in_range(std::span<const std::int16_t> parameters) {
  return std::all_of(parameters.begin(), parameters.end(), [](std::int16_t value) {
    return value >= -kParameterSteps && value <= kParameterSteps;
  });
}

bool has_valid_records(const Graph& graph, const State& state) {
  for (std::size_t index = 0; index < state.records.size(); ++index) {
    const TransitionRecord& record = state.records[index];
    const bool valid = index < state.record_count
                           ? is_valid(graph, record) && are_in_range(record.parameters)
                           : record == TransitionRecord{};
    if (!valid) {
      return false;
    }
  }
  return state.record_count <= kMaxTransitionRecords;
}

}  // namespace

std::uint64_t hash(const State& state) {
  return hash_bytes(std::as_bytes(std::span(&state, 1)));
}

bool is_valid(const Character& character, const State& state) {
  const Graph& graph = character.graph;
  return state.state < graph.states.size() &&
         (graph.states[state.state].loops || state.phase <= kWholePhase) && state.grounded <= 1 &&
         is_in_world(state.position) && are_in_range(state.parameters) &&
         has_valid_records(graph, state) && has_valid_layers(graph, state);
}

Target target_at(Position place, Position character) {
  const Vec3 offset = place - character;
  if (std::max({std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)}) >= kTargetReach) {
    return {};
  }
  const auto low_bits = [](std::int32_t units) {
    return static_cast<std::uint16_t>((units + (1 << kTargetShift) / 2) >> kTargetShift);
  };
  return {low_bits(place.x), low_bits(place.y), low_bits(place.z), 1};
}

std::optional<Position> place_of(const Target& target, Position character) {
  const auto nearest = [](std::uint16_t low_bits, std::int32_t units) {
    const std::int64_t own = units >> kTargetShift;
    return within_world((own + static_cast<std::int16_t>(low_bits - own)) * (1 << kTargetShift));
  };
  if (target.set == 0) {
    return std::nullopt;
  }
  return Position{nearest(target.x, character.x), nearest(target.y, character.y),
                  nearest(target.z, character.z)};
}

}  // namespace surefoot
