#include "net/state_codec.hpp"

#include <algorithm>

namespace surefoot {

template <class Stream>
void code_state(Stream& stream, State& state, const State* baseline) {
  const State base = baseline != nullptr ? *baseline : State{};
  const std::int64_t age = baseline != nullptr ? state.tick - base.tick : 0;
  code_if_changed(stream, state.clock, base.clock + age, 8);
  code_if_changed(stream, state.entered, base.entered, 8);
  code_if_changed(stream, state.phase, base.phase, 12);
  code_if_changed(stream, state.position.x, base.position.x, 9);
  code_if_changed(stream, state.position.y, base.position.y, 6);
  code_if_changed(stream, state.position.z, base.position.z, 9);
  code_if_changed(stream, state.velocity.x, base.velocity.x, 5);
  code_if_changed(stream, state.velocity.y, base.velocity.y, 5);
  code_if_changed(stream, state.velocity.z, base.velocity.z, 5);
  code_if_changed(stream, state.input.look, base.input.look, 9);
  code_if_changed(stream, state.yaw, state.input.look, 9);
  code_if_changed(stream, state.input.stick_right, base.input.stick_right, 4);
  code_if_changed(stream, state.input.stick_forward, base.input.stick_forward, 4);
  code_if_changed(stream, state.input.buttons, base.input.buttons, 2);
  for (std::size_t i = 0; i < state.parameters.size(); ++i) {
    code_if_changed(stream, state.parameters[i], base.parameters[i], 7);
  }
  for (std::size_t i = 0; i < 2; ++i) {
    code_if_changed(stream, state.carry[i], base.carry[i], 7);
    code_if_changed(stream, state.push[i], base.push[i], 7);
  }
  code_if_changed(stream, state.state, base.state, 2);
  code_if_changed(stream, state.grounded, base.grounded, 1);
  code_if_changed(stream, state.blocked, base.blocked, 5);
  code_if_changed(stream, state.teleports, base.teleports, 1);
  code_count(stream, state.record_count, 0, kMaxTransitionRecords);
  for (std::size_t i = 0; i < state.record_count; ++i) {
    TransitionRecord& record = state.records[i];
    if (!code_flag(stream, record != base.records[i])) {
      record = base.records[i];
      continue;
    }
    code_raw(stream, record.clock);
    code_raw(stream, record.transition);
    code_raw(stream, record.from_phase);
    code_raw(stream, record.to_phase);
    code_raw(stream, record.from);
    code_raw(stream, record.to);
    for (std::int16_t& parameter : record.parameters) {
      code_if_changed(stream, parameter, 0, 10);
    }
  }
}

template void code_state(BitWriter&, State&, const State*);
template void code_state(BitReader&, State&, const State*);

}  // namespace surefoot
