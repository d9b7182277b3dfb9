// What sets transitions off besides the tick's input, and what a state's motion sets off.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "asset/expression.hpp"

namespace surefoot {

inline constexpr std::size_t kMaxCommands = 16;
// It leaves room in State::presses for two stray directions.
inline constexpr std::size_t kMaxCommandSteps = 6;
// A press is dated by one byte.
inline constexpr int kMaxMemoryTicks = 250;
inline constexpr std::size_t kMaxMarkers = 255;  // of one state

// A time that falls on a tick counts as reached on that tick, however each was rounded.
inline constexpr Phase kPhaseSlack = 2;

// One of State::values.
struct GameValue {
  std::string name;
  bool shared = false;  // observers get it too
  std::int16_t start = 0;
  std::int16_t least = 0;
  std::int16_t most = 0;
  Expression rate;  // a second; empty for none

  static auto members(auto& self) {
    return std::tie(self.name, self.shared, self.start, self.least, self.most, self.rate);
  }
};

// The stick's directions are three rows of three, from the bottom left.
inline constexpr int kDirections = 9;
inline constexpr int kNeutralDirection = 4;

enum class StickFrame : std::uint8_t {
  kStick,   // as the player holds it
  kFacing,  // the top row is where the character faces
  kSide,    // as held, but mirrored so that the right column is the side that the character faces
};

// One of the buttons goes down, or the stick enters the directions. Just one of the two has bits.
struct CommandStep {
  std::uint16_t buttons = 0;
  std::uint16_t directions = 0;

  static auto members(auto& self) { return std::tie(self.buttons, self.directions); }
};

struct Command {
  std::string name;
  std::vector<CommandStep> steps;
  std::uint8_t leniency = 0;  // the most ticks from one step to the next
  // If not 0, the first step is a direction held for this many ticks, and counts from its end.
  std::uint8_t charge = 0;

  static auto members(auto& self) {
    return std::tie(self.name, self.steps, self.leniency, self.charge);
  }
};

struct Cost {
  std::uint8_t value = 0;
  std::uint16_t amount = 0;

  static auto members(auto& self) { return std::tie(self.value, self.amount); }
};

struct Assignment {
  std::uint8_t value = 0;
  Expression to;

  static auto members(auto& self) { return std::tie(self.value, self.to); }
};

// Of a transition.
struct Gate {
  // The presses and commands that its condition reads, and how many ticks old they may be.
  std::uint16_t buttons = 0;
  std::uint16_t commands = 0;
  std::uint8_t buffer = 0;

  std::optional<std::uint16_t> window;  // its index in Triggers::windows
  std::vector<Cost> costs;
  std::vector<Assignment> assignments;

  static auto members(auto& self) {
    return std::tie(self.buttons, self.commands, self.buffer, self.window, self.costs,
                    self.assignments);
  }
};

// Open from `begin` until `end`, through a loop's seam if `end` is not the later. One that ends at
// kWholePhase stays open when a one-shot has finished.
struct Window {
  std::uint16_t name = 0;  // its index in Triggers::windows
  Phase begin = 0;
  Phase end = 0;

  static auto members(auto& self) { return std::tie(self.name, self.begin, self.end); }
};

// Where an event fires.
struct Marker {
  enum class Kind : std::uint8_t { kTime, kEntry, kLeftFoot, kRightFoot };

  std::uint16_t name = 0;  // its index in Triggers::events
  Kind kind = Kind::kTime;
  Phase phase = 0;

  static auto members(auto& self) { return std::tie(self.name, self.kind, self.phase); }
};

// Of a state.
struct StateTimeline {
  std::vector<Window> windows;
  std::vector<Marker> markers;  // in order of phase

  static auto members(auto& self) { return std::tie(self.windows, self.markers); }
};

// Of the graph.
struct Triggers {
  std::vector<std::string> axes;
  std::vector<GameValue> values;
  std::vector<Command> commands;
  std::vector<std::string> windows;
  std::vector<std::string> events;

  // What State::presses holds, and for how many ticks.
  std::uint16_t remembered_buttons = 0;
  bool remembers_stick = false;
  StickFrame frame = StickFrame::kStick;
  std::uint8_t memory = 0;

  Variables variables = 0;  // that any expression reads

  static auto members(auto& self) {
    return std::tie(self.axes, self.values, self.commands, self.windows, self.events,
                    self.remembered_buttons, self.remembers_stick, self.frame, self.memory,
                    self.variables);
  }
};

}  // namespace surefoot
