// What happens to a character, for a game's sounds, effects and rules. Events are read off states,
// so they take no room in a state or a packet. Get them from Server::events, Client::take_events
// and View::events, or from events_between if you call the step yourself.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "surefoot/net.hpp"

namespace surefoot {

enum class EventKind : std::uint8_t {
  kClip,  // a state was entered, or its motion reached a time
  kLeftFoot,
  kRightFoot,
};

// Only a client's own character has the first and the last.
enum class EventStatus : std::uint8_t {
  kPredicted,  // one of the other two follows, with the same id
  kConfirmed,  // it happened on the server, whether or not it was predicted
  kCancelled,
};

struct GameEvent {
  CharacterId character;
  EventKind kind = EventKind::kClip;
  EventStatus status = EventStatus::kConfirmed;
  std::uint8_t state = 0;  // the one that fired it, as State::state
  Tick tick;               // the character's own, at whose end it had happened
  // Tells it from the character's other events. It is the same on every peer and in every replay.
  std::uint64_t id = 0;
  std::string_view name;  // from the character file; it lasts as long as the character
};

// Finds the events of the steps from `from` to `to`, in order of tick, and returns how many there
// are. It writes those that fit, and leaves their `character` blank. Over one step it is exact.
// Over more, their ticks are estimates, and it misses a state that has left no trace in `to`.
std::size_t events_between(const StepContext& context, const State& from, const State& to,
                           std::span<GameEvent> events);

}  // namespace surefoot
