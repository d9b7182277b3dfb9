#include "step/events.hpp"

#include <algorithm>
#include <cmath>

#include "math/quantise.hpp"
#include "step/layers.hpp"
#include "step/records.hpp"
#include "step/stride.hpp"

namespace surefoot {
namespace {

// No honest pair of states is further apart, and a damaged one must not take long.
constexpr std::int64_t kMostPassesSearched = 1024;

// One stay in one state, which had reached `phase` at `clock`.
struct Visit {
  std::uint8_t state = 0;
  std::uint32_t entered = 0;
  std::uint32_t clock = 0;
  Phase phase = 0;
};

// As yet with no phase on a layer.
Visit visit_on(std::size_t layer, const State& state) {
  return layer == 0
             ? Visit{state.state, state.entered, state.clock, state.phase}
             : Visit{state.layer_states[layer - 1], state.layer_entered[layer - 1], state.clock};
}

std::int32_t clock_gap(std::uint32_t from, std::uint32_t to) {
  return static_cast<std::int32_t>(to - from);
}

EventKind event_kind(Marker::Kind kind) {
  if (kind == Marker::Kind::kLeftFoot) {
    return EventKind::kLeftFoot;
  }
  return kind == Marker::Kind::kRightFoot ? EventKind::kRightFoot : EventKind::kClip;
}

// Follows each layer from one state to a later one, through the switches that the later remembers.
class EventFinder {
 public:
  EventFinder(const StepContext& context, const State& from, const State& to,
              std::span<GameEvent> events)
      : context_(context), graph_(context.character.graph), from_(from), to_(to), events_(events) {}

  std::size_t count() const { return count_; }

  void follow(std::size_t layer) {
    Visit visit = visit_on(layer, from_);
    const Visit last = visit_on(layer, to_);
    const auto has_arrived = [&] {
      return visit.state == last.state && visit.entered == last.entered;
    };

    for (std::size_t index = 0; index < to_.record_count && !has_arrived(); ++index) {
      const TransitionRecord& record = to_.records[index];
      const std::uint32_t clock = to_.clock - age_of(record, to_);
      if (graph_.states[record.to].layer == layer && clock_gap(visit.clock, clock) >= 0) {
        leave(visit, record, clock);
        visit = {record.to, clock, clock, record.to_phase};
      }
    }
    if (!has_arrived()) {
      play(visit, last.entered, expected_phase(visit, last.entered));
      visit = {last.state, last.entered, last.entered, layer == 0 ? entry_phase(visit.state) : 0};
    }
    play(visit, to_.clock, to_.phase);
  }

 private:
  // Phase a tick.
  double pace(std::uint8_t state, const State& near) const {
    const GraphState& playing = graph_.states[state];
    if (playing.layer != 0) {
      const double passes = playing.plays ? playing.rate / playing.pass_seconds : 0;
      return passes * kWholePhase / context_.tick_rate;
    }
    Playback playback = playback_of(context_.character, near, context_.tick_rate);
    playback.state = state;
    return Blend(context_.character, playback).pace(0) * kWholePhase / context_.tick_rate;
  }

  Phase expected_phase(const Visit& visit, std::uint32_t clock) const {
    const std::int32_t ticks = clock_gap(visit.clock, clock);
    if (ticks <= 0) {
      return visit.phase;
    }
    const double rate = pace(visit.state, visit.clock == from_.clock ? from_ : to_);
    const std::int64_t phase = visit.phase + round_to_int(rate * ticks);
    return static_cast<Phase>(
        graph_.states[visit.state].loops ? phase : std::min<std::int64_t>(phase, kWholePhase));
  }

  // With no record to say, it is that of the transition which best explains the phase of `to_`.
  Phase entry_phase(std::uint8_t left) const {
    const double expected = to_.phase - pace(to_.state, to_) * clock_gap(to_.entered, to_.clock);
    State leaving = from_;
    leaving.state = left;
    leaving.input = to_.input;

    std::optional<Phase> best;
    for (const std::uint16_t index : graph_.states[left].transitions) {
      if (graph_.transitions[index].to == to_.state) {
        const Phase phase = phase_on_entry(context_, graph_.transitions[index], leaving);
        best = !best || std::abs(phase - expected) < std::abs(*best - expected) ? phase : *best;
      }
    }
    return std::min(best.value_or(0), to_.phase);
  }

  void leave(Visit visit, const TransitionRecord& record, std::uint32_t clock) {
    // The switch into an action is forgotten, but how far the action had got says when it was.
    if (record.from != visit.state && !graph_.states[record.from].loops) {
      const double rate = std::max(pace(record.from, to_), 1.0);
      const std::uint32_t entered =
          clock - static_cast<std::uint32_t>(std::min<std::int64_t>(
                      round_to_int(record.from_phase / rate), clock_gap(visit.clock, clock)));
      play(visit, entered, expected_phase(visit, entered));
      visit = {record.from, entered, entered};
    }

    // A record does not count a loop's passes.
    Phase phase = expected_phase(visit, clock);
    if (record.from == visit.state) {
      const bool loops = graph_.states[visit.state].loops;
      phase =
          loops ? phase + static_cast<std::int16_t>(record.from_phase - phase) : record.from_phase;
    }
    play(visit, clock, phase);
  }

  // Fires what `visit` passes until `clock`, when it has reached `phase`.
  void play(Visit visit, std::uint32_t clock, Phase phase) {
    const GraphState& playing = graph_.states[visit.state];
    const std::vector<Marker>& markers = playing.timeline.markers;
    const std::int64_t ticks = clock_gap(visit.clock, clock);
    if (markers.empty() || ticks <= 0) {
      return;
    }
    if (playing.layer != 0) {
      visit.phase = layer_phase(playing, visit.clock - visit.entered, context_.tick_rate);
      phase = layer_phase(playing, clock - visit.entered, context_.tick_rate);
    }

    const bool enters = visit.clock == visit.entered;
    for (std::size_t index = 0; enters && index < markers.size(); ++index) {
      if (markers[index].kind == Marker::Kind::kEntry) {
        fire(visit, index, 0, 1);
      }
    }

    const std::int64_t begin = std::int64_t{visit.phase} + kPhaseSlack;
    const std::int64_t span = std::max(clock_gap(visit.phase, phase), 0);
    const std::int64_t last = playing.loops ? (begin + span) / kWholePhase : 0;
    for (std::int64_t pass =
             std::max({begin / kWholePhase - 1, last - kMostPassesSearched, std::int64_t{0}});
         pass <= last; ++pass) {
      for (std::size_t index = 0; index < markers.size(); ++index) {
        const Marker& marker = markers[index];
        const std::int64_t ahead = pass * kWholePhase + marker.phase - begin;

        // A time at which the state is entered counts. A foot that is down by then has landed.
        const bool at_entry =
            enters && marker.kind == Marker::Kind::kTime && ahead >= -2 * std::int64_t{kPhaseSlack};
        if (marker.kind != Marker::Kind::kEntry && (ahead > 0 || at_entry) && ahead <= span) {
          fire(visit, index, pass, ahead > 0 ? (ahead * ticks + span - 1) / span : 1);
        }
      }
    }
  }

  void fire(const Visit& visit, std::size_t index, std::int64_t pass, std::int64_t ticks_later) {
    const Marker& marker = graph_.states[visit.state].timeline.markers[index];
    const std::uint32_t clock = visit.clock + static_cast<std::uint32_t>(ticks_later);
    const GameEvent event{.kind = event_kind(marker.kind),
                          .state = visit.state,
                          .tick = to_.tick - clock_gap(clock, to_.clock),
                          .id = std::uint64_t{visit.entered} << 32U |
                                std::uint64_t{visit.state} << 24U | index << 16U |
                                static_cast<std::uint16_t>(pass),
                          .name = graph_.triggers.events[marker.name]};

    if (std::size_t at = count_++; at < events_.size()) {
      for (; at > 0 && events_[at - 1].tick > event.tick; --at) {
        events_[at] = events_[at - 1];
      }
      events_[at] = event;
    }
  }

  const StepContext& context_;
  const Graph& graph_;
  const State& from_;
  const State& to_;
  std::span<GameEvent> events_;
  std::size_t count_ = 0;
};

}  // namespace

std::size_t events_between(const StepContext& context, const State& from, const State& to,
                           std::span<GameEvent> events) {
  if (!has_events(context.character) || clock_gap(from.clock, to.clock) <= 0) {
    return 0;
  }

  EventFinder finder(context, from, to, events);
  for (std::size_t layer = 0; layer <= context.character.graph.layers.size(); ++layer) {
    finder.follow(layer);
  }
  return finder.count();
}

bool share_visits(const State& a, const State& b) {
  return std::tie(a.state, a.entered, a.layer_states, a.layer_entered) ==
         std::tie(b.state, b.entered, b.layer_states, b.layer_entered);
}

bool is_past(const Graph& graph, const GameEvent& event, const State& state) {
  const auto entered = static_cast<std::uint32_t>(event.id >> 32U);
  const Visit visit = visit_on(graph.states[event.state].layer, state);
  return clock_gap(entered, state.clock) > 0 &&
         (visit.state != event.state || visit.entered != entered);
}

}  // namespace surefoot
