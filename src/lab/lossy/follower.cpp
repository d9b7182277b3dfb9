#include "lab/lossy/follower.hpp"

#include <algorithm>

#include "step/records.hpp"

namespace surefoot::lossy {
namespace {

// A wrong phase is made up by playing this much faster or slower, and never backwards.
constexpr double kMostRateChange = 0.5;
// Seconds in which half of a parameter's error is made up.
constexpr float kEaseHalfLife = 0.05F;
// No packet is overtaken by more.
constexpr int kRememberedSeconds = 2;

std::int16_t held_parameter(int value) {
  return static_cast<std::int16_t>(std::clamp(value, -kParameterSteps, kParameterSteps));
}

// The transition that the graph has between two states or, if a state between them was missed, any
// that blends into the second.
std::optional<std::uint16_t> blend_between(const Graph& graph, std::uint8_t from, std::uint8_t to) {
  const auto blends = [&](std::uint16_t index) {
    return is_valid(graph, {.transition = index, .from = from, .to = to});
  };
  for (const std::uint16_t index : graph.states[from].transitions) {
    if (graph.transitions[index].to == to) {
      return blends(index) ? std::optional(index) : std::nullopt;
    }
  }
  for (std::size_t index = 0; index < graph.transitions.size(); ++index) {
    if (blends(static_cast<std::uint16_t>(index))) {
      return static_cast<std::uint16_t>(index);
    }
  }
  return std::nullopt;
}

}  // namespace

Follower::Follower(const Character& character, const MatchSettings& match)
    : character_(&character), tick_rate_(match.tick_rate), shown_(history_ticks(match)) {}

Phase Follower::within_motion(std::uint8_t state, std::int64_t phase) const {
  return character_->graph.states[state].loops
             ? static_cast<Phase>(phase) % kWholePhase
             : static_cast<Phase>(std::clamp<std::int64_t>(phase, 0, kWholePhase));
}

Phase Follower::played_on(const State& state, int ticks) const {
  const Playback from = playback_of(*character_, state, tick_rate_);
  const Playback to =
      Blend(*character_, from).advanced(from, static_cast<double>(ticks) / tick_rate_);
  return within_motion(state.state, round_to_int(to.passes * kWholePhase));
}

void Follower::add_up(const State& before, Heard& heard) const {
  const Update& update = heard.update;
  State& sum = heard.sum;
  sum.state = update.state;
  for (std::size_t index = 0; index < sum.parameters.size(); ++index) {
    sum.parameters[index] =
        held_parameter(update.refresh ? update.parameters[index] * kParameterQuantum
                                      : before.parameters[index] +
                                            update.parameter_changes[index] * kParameterQuantum);
  }

  if (update.entered || update.refresh) {
    sum.entered = sum.clock - update.age;
    sum.phase = within_motion(sum.state, std::int64_t{update.phase} * kPhaseQuantum);
    return;
  }

  // A switch that was lost is taken to have come in the middle of the gap.
  const int missed = std::max((sum.tick - before.tick) - update.ticks, 0);
  const bool same = sum.state == before.state;
  sum.entered = same ? before.entered : before.clock + missed / 2;
  sum.phase = same ? before.phase : 0;
  const Phase reckoned =
      missed > 0 ? played_on(sum, same ? missed : missed - missed / 2) : sum.phase;
  sum.phase =
      within_motion(sum.state, reckoned + std::int64_t{update.phase_change} * kPhaseQuantum);
}

// Returns the sum at the update's own tick.
State Follower::insert(const State& root, const Update& update) {
  while (!heard_.empty() && root.tick - heard_.front().sum.tick > kRememberedSeconds * tick_rate_ &&
         heard_.size() > 1) {
    heard_.pop_front();
  }

  const auto later = std::find_if(heard_.begin(), heard_.end(),
                                  [&](const Heard& heard) { return heard.sum.tick > root.tick; });
  const auto at = static_cast<std::size_t>(later - heard_.begin());
  heard_.insert(later, {update, root});
  for (std::size_t index = at; index < heard_.size(); ++index) {
    add_up(index > 0 ? heard_[index - 1].sum : root, heard_[index]);
  }
  return heard_[at].sum;
}

State Follower::eased(const State& last, const State& sum, const Update& update) const {
  State state = sum;
  state.entered = last.entered;
  state.records = last.records;
  state.record_count = last.record_count;

  const double seconds = static_cast<double>(sum.tick - last.tick) / tick_rate_;
  const float kept = halved(static_cast<float>(seconds) / kEaseHalfLife);
  for (std::size_t index = 0; index < state.parameters.size(); ++index) {
    const int error = last.parameters[index] + update.parameter_changes[index] * kParameterQuantum -
                      sum.parameters[index];
    state.parameters[index] =
        held_parameter(sum.parameters[index] + static_cast<int>(static_cast<float>(error) * kept));
  }

  const Playback playback = playback_of(*character_, state, tick_rate_);
  const double natural = Blend(*character_, playback).pace(playback.passes) * seconds * kWholePhase;
  double wanted = static_cast<double>(sum.phase) - last.phase;
  if (character_->graph.states[state.state].loops) {
    wanted += static_cast<double>(round_to_int((natural - wanted) / kWholePhase)) * kWholePhase;
  }
  const double leeway = natural * kMostRateChange + kPhaseQuantum;
  const double advance = std::clamp(wanted, std::max(natural - leeway, 0.0), natural + leeway);
  state.phase = within_motion(state.state, last.phase + round_to_int(advance));
  return state;
}

State Follower::switched(const State& last, const State& sum) const {
  const auto since_last = std::max(static_cast<int>(sum.entered - last.clock), 0);
  State source = last;
  source.clock = last.clock + since_last;
  source.phase = played_on(last, since_last);

  const Graph& graph = character_->graph;
  if (const auto transition = blend_between(graph, last.state, sum.state)) {
    const Phase entry = played_on(sum, static_cast<int>(source.clock - sum.clock));
    add_record(graph, *transition, entry, tick_rate_, source);
  }

  State state = sum;
  state.entered = source.clock;
  state.records = source.records;
  state.record_count = source.record_count;
  return state;
}

State Follower::follow(const State& root, const Update& update) {
  if (const State* known = shown_.find(root.tick)) {
    return *known;
  }

  const bool first = heard_.empty();
  const State sum = insert(root, update);
  if (first) {
    shown_.restart(sum);
    return sum;
  }

  const Bracket around = shown_.bracket({root.tick, 0});
  const State& last = *around.from;
  State state = sum;
  if (last.tick < root.tick) {
    const bool same = sum.state == last.state && static_cast<int>(sum.entered - last.clock) < 0;
    state = same ? eased(last, sum, update) : switched(last, sum);
  }

  // A late packet must not carry the phase past one that was already given.
  const State& next = *around.to;
  if (next.tick > root.tick && next.entered == last.entered && state.entered == last.entered &&
      next.state == state.state &&
      (state.phase - last.phase) % kWholePhase > (next.phase - last.phase) % kWholePhase) {
    state.phase = next.phase;
  }

  drop_finished_records(character_->graph, tick_rate_, state);
  shown_.put(state);
  return state;
}

}  // namespace surefoot::lossy
