#include "step/commands.hpp"

#include "step/press_symbols.hpp"

namespace surefoot {
namespace {

// A move between two of a step's own directions does not enter it again.
bool begins_step(const CommandStep& step, int index, const State& state) {
  if ((direction_bit(state.presses[index]) & step.directions) == 0) {
    return (button_bit(state.presses[index]) & step.buttons) != 0;
  }

  while (--index >= 0) {
    if (const unsigned before = direction_bit(state.presses[index]); before != 0) {
      return (before & step.directions) == 0;
    }
  }
  return true;
}

// Whether the stick stayed long enough where press `index` put it, and until shortly before `next`.
bool is_charged(const Command& command, int index, int next, const State& state) {
  int end = index + 1;
  while (end < next && (direction_bit(state.presses[end]) & ~command.steps[0].directions) == 0) {
    ++end;
  }

  const int ended = press_age(state.presses[end], state);
  return press_age(state.presses[index], state) - ended >= command.charge &&
         ended - press_age(state.presses[next], state) <= command.leniency;
}

// Matches the steps up to `step` against the presses before `next`, from the newest back.
unsigned match_steps(const Command& command, std::size_t step, int next, int oldest,
                     const State& state) {
  const bool last = step + 1 == command.steps.size();
  for (int index = next - 1; index >= 0; --index) {
    const Press press = state.presses[index];
    if (!begins_step(command.steps[step], index, state)) {
      continue;
    }
    if (step == 0 && command.charge > 0) {
      return is_charged(command, index, next, state) ? 1U << index : 0;
    }

    // A button that has had an effect of its own can still be the first half of a double tap.
    const int age = press_age(press, state);
    if (age > oldest || (is_used(press) && (last || button_bit(press) == 0))) {
      continue;
    }
    if (step == 0) {
      return 1U << index;
    }
    if (const unsigned earlier =
            match_steps(command, step - 1, index, age + command.leniency, state);
        earlier != 0) {
      return earlier | 1U << index;
    }
  }
  return 0;
}

}  // namespace

unsigned match_command(const Command& command, int buffer, const State& state) {
  return match_steps(command, command.steps.size() - 1, kRememberedPresses, buffer, state);
}

}  // namespace surefoot
