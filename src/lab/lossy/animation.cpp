#include "lab/lossy/animation.hpp"

#include "math/scalar.hpp"
#include "net/bit_stream.hpp"

namespace surefoot::lossy {
namespace {

constexpr int kQuantaInPass = kWholePhase / kPhaseQuantum;

// Golomb orders, for the usual size of each field.
constexpr int kStateOrder = 1;
constexpr int kPhaseChangeOrder = 4;
constexpr int kParameterChangeOrder = 3;
constexpr int kAgeOrder = 3;
constexpr int kWholeOrder = 8;

int phase_quanta(const Graph& graph, const State& state) {
  const auto quanta = static_cast<int>((state.phase + kPhaseQuantum / 2) / kPhaseQuantum);
  return graph.states[state.state].loops ? quanta % kQuantaInPass : quanta;
}

int parameter_quanta(std::int16_t value) {
  return static_cast<int>(round_to_int(static_cast<double>(value) / kParameterQuantum));
}

}  // namespace

State without_animation(State state) {
  state.state = 0;
  state.entered = 0;
  state.phase = 0;
  state.parameters = {};
  state.carry = {};
  state.record_count = 0;
  state.records = {};
  return state;
}

Update update_between(const Graph& graph, const State& before, const State& now, bool refresh) {
  Update update{.state = now.state,
                .ticks = now.tick - before.tick,
                .entered = now.entered != before.entered || now.state != before.state,
                .refresh = refresh,
                .age = now.clock - now.entered,
                .phase = phase_quanta(graph, now)};

  if (!update.entered) {
    const int change = update.phase - phase_quanta(graph, before);
    update.phase_change = change < 0 ? change + kQuantaInPass : change;
  }
  for (std::size_t index = 0; index < graph.parameters.size(); ++index) {
    update.parameters[index] = parameter_quanta(now.parameters[index]);
    update.parameter_changes[index] =
        update.parameters[index] - parameter_quanta(before.parameters[index]);
  }
  return update;
}

template <class Stream>
void code_update(Stream& stream, const Graph& graph, Update& update) {
  const auto last_state = static_cast<std::uint32_t>(graph.states.size() - 1);
  code_count(stream, update.state, kStateOrder, last_state);
  code_if_changed(stream, update.ticks, 1, 2);
  code_count(stream, update.phase_change, kPhaseChangeOrder, kQuantaInPass);
  if (code_changed(stream, update.parameter_changes, std::array<int, kMaxParameters>{})) {
    for (std::size_t index = 0; index < graph.parameters.size(); ++index) {
      code_residual(stream, update.parameter_changes[index], 0, kParameterChangeOrder);
    }
  }

  if (!code_flag(stream, update.entered || update.refresh)) {
    return;
  }
  update.entered = code_flag(stream, update.entered);
  update.refresh = code_flag(stream, update.refresh);
  code_count(stream, update.age, kAgeOrder, UINT32_MAX);
  code_count(stream, update.phase, kWholeOrder, kQuantaInPass);
  for (std::size_t index = 0; update.refresh && index < graph.parameters.size(); ++index) {
    code_residual(stream, update.parameters[index], 0, kWholeOrder);
  }
}

template void code_update(BitWriter&, const Graph&, Update&);
template void code_update(BitReader&, const Graph&, Update&);

}  // namespace surefoot::lossy
