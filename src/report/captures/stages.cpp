// The values in the table of stages.
#include <bit>

#include "asset/character.hpp"
#include "capture/fields.hpp"
#include "report/captures/track.hpp"
#include "report/ledger.hpp"

namespace surefoot::report {
namespace {

// A client's values are nearly all the server's, so only the others are stored.
template <typename Source>
Ledger tick_ledger(std::vector<std::string> names, const std::map<double, Source>& rows,
                   const std::map<double, Source>* authority, Pack& pack) {
  LedgerWriter writer(std::move(names), kExact, pack);
  for (const auto& [at, source] : rows) {
    std::vector<double> values = field_values(source);
    if (authority != nullptr && authority->contains(at)) {
      const std::vector<double> known = field_values(authority->at(at));
      for (std::size_t index = 0; index < values.size(); ++index) {
        if (std::bit_cast<std::uint64_t>(values[index]) ==
            std::bit_cast<std::uint64_t>(known[index])) {
          values[index] = kMissing;
        }
      }
    }
    writer.add(at, values);
  }
  return {.blocks = writer.finish(), .inherits = authority != nullptr};
}

Ledger frame_ledger(const std::vector<KeptFrame>& frames, Pack& pack) {
  LedgerWriter writer({"interp.x", "interp.y", "interp.z", "interp.smoothing",
                       "interp.extrapolated", "pose.reproduced", "ik.body_offset",
                       "ik.left_ankle_moved", "ik.right_ankle_moved", "ik.contacts"},
                      kLengthStep, pack);
  for (const KeptFrame& frame : frames) {
    const std::array<double, 10> row{frame.position.x * kLengthStep,
                                     frame.position.y * kLengthStep,
                                     frame.position.z * kLengthStep,
                                     frame.smoothing,
                                     frame.extrapolated ? 1.0 : 0.0,
                                     frame.pose_matched ? 1.0 : 0.0,
                                     frame.body_offset,
                                     frame.ik_shifts[0],
                                     frame.ik_shifts[1],
                                     static_cast<double>(frame.contacts)};
    writer.add(frame.at, row);
  }
  return {.blocks = writer.finish(), .per_frame = true};
}

std::vector<std::string> contact_words() {
  constexpr std::array kFoot{"-", "heel", "ball", "flat"};
  std::vector<std::string> words;
  for (const char* right : kFoot) {
    for (const char* left : kFoot) {
      words.push_back(fmt::format("{} / {}", left, right));
    }
  }
  return words;
}

void add_words(const Character& character, Track& track) {
  auto& words = track.words;
  for (const GraphState& state : character.graph.states) {
    words["machine.state"].push_back(state.name);
  }
  for (const Clip& clip : character.clips) {
    words["clips"].push_back(clip.name);
  }
  for (const Parameter& parameter : character.graph.parameters) {
    words["parameters"].push_back(parameter.name);
  }
  words["buttons"] = character.graph.buttons;
  words["interp.extrapolated"] = words["pose.reproduced"] = {"no", "yes"};
  words["ik.contacts"] = contact_words();
}

}  // namespace

void add_ledgers(const CharacterRecord& record, const CharacterRecord* authority, Track& track,
                 Pack& pack) {
  std::vector<std::string> step_names;
  for (const NamedField<StepEvent>& field : step_fields()) {
    step_names.push_back(fmt::format("{}.{}", field.stage, field.name));
  }
  std::vector<std::string> state_names;
  for (const NamedField<State>& field : state_fields()) {
    state_names.push_back("codec." + field.name);
  }

  const bool compared = authority != nullptr;
  track.ledgers = {
      tick_ledger(step_names, record.steps, compared ? &authority->steps : nullptr, pack),
      tick_ledger(state_names, record.states, compared ? &authority->states : nullptr, pack)};
  if (track.peer != 0) {
    track.ledgers.push_back(frame_ledger(record.frames, pack));
  }
  add_words(*record.character, track);
}

}  // namespace surefoot::report
