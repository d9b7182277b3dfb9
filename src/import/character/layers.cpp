#include "import/character/layers.hpp"

namespace surefoot::character_file {

Names playing_keys() {
  return {"play", "rate"};
}

void read_playing(const Table& table, const FileDraft& draft, GraphState& state) {
  const MotionDrafts& motions = draft.motions;
  state.motion = static_cast<MotionIndex>(
      as_index(table.require("play", "\"idle\""), "clip or blend", motions.names));
  state.loops = motions.motions[state.motion].loops;
  state.parameter_mask = motions.motions[state.motion].parameter_mask;
  state.rate = table.number("rate", {0.01, 100}, state.rate);
}

void read_layers(const FileDraft& /*draft*/, Graph& /*graph*/) {}

void finish_layers(const FileDraft& /*draft*/, Character& /*character*/, Warnings& /*warnings*/) {}

}  // namespace surefoot::character_file
