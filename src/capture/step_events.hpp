#pragma once

#include <string_view>
#include <vector>

#include "evidence/events.hpp"
#include "surefoot/events.hpp"
#include "surefoot/level.hpp"

namespace surefoot {

// The names of the clip events that a recorded step fired. They last as long as the character.
inline std::vector<std::string_view> events_of(const Character& character, int tick_rate,
                                               const StepEvent& step) {
  // Events are read off the states alone.
  static const std::unique_ptr<World> nothing = make_triangle_world({});
  const StepContext context{character, *nothing, tick_rate};

  std::vector<GameEvent> events(events_between(context, step.before, step.after, {}));
  events_between(context, step.before, step.after, events);
  std::vector<std::string_view> names;
  names.reserve(events.size());
  for (const GameEvent& event : events) {
    names.push_back(event.name);
  }
  return names;
}

}  // namespace surefoot
