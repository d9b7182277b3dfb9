#include "capture/fields.hpp"

#include "step/neighbours.hpp"

#include <algorithm>
#include <bit>
#include <numbers>
#include <vector>

namespace surefoot {
namespace {

constexpr double kMetres = 1.0 / kPositionUnitsPerMetre;
constexpr double kMetresPerSecond = 1.0 / kVelocityUnitsPerMetre;
constexpr double kRadians = 2 * std::numbers::pi / 65536;

// Each `list_` function hands its fields, in order, to `field(name, value)` after naming their
// stage to `field.stage`. One list thus serves for the names, the values and the comparison.

// A name in parts, which are joined only when it is wanted.
struct Name {
  const char* stem = "";
  int index = -1;
  const char* suffix = "";

  std::string text() const { return stem + (index < 0 ? "" : std::to_string(index)) + suffix; }
};

template <class Visitor, class Vector>
void list_vector(Visitor& field, const char* stem, const Vector& v, double unit) {
  field({stem, -1, "x"}, v.x * unit);
  field({stem, -1, "y"}, v.y * unit);
  field({stem, -1, "z"}, v.z * unit);
}

template <class Visitor>
void list_level_velocity(Visitor& field, const char* stem, std::array<std::int16_t, 2> v) {
  field({stem, -1, "x"}, v[0] * kMetresPerSecond);
  field({stem, -1, "z"}, v[1] * kMetresPerSecond);
}

double radians(Angle angle) {
  return static_cast<std::int16_t>(angle) * kRadians;
}

template <class Visitor>
void list_target(Visitor& field, const char* stem, const Target& target, Position character) {
  field({stem, -1, "set"}, target.set);
  list_vector(field, stem,
              place_of(target, character).value_or(Position{target.x, target.y, target.z}),
              kMetres);
}

template <class Visitor>
void list_input(Visitor& field, const Input& input, Position character) {
  field({"stick_right"}, input.stick_right);
  field({"stick_forward"}, input.stick_forward);
  field({"look"}, radians(input.look));
  field({"buttons"}, input.buttons);
  field({"pitch"}, input.pitch * kRadians);
  for (int index = 0; index < kMaxAxes; ++index) {
    field({"axis", index}, input.axes[index]);
  }
  list_target(field, "target_", input.target, character);
}

template <class Visitor>
void list_meeting(Visitor& field, const Effects& effects) {
  for (int index = 0; index < kMaxNeighbours; ++index) {
    const Neighbour& neighbour = effects.neighbours[index];
    field({"neighbour", index, "_x"}, neighbour.x / kNeighbourUnitsPerMetre);
    field({"neighbour", index, "_z"}, neighbour.z / kNeighbourUnitsPerMetre);
    field({"neighbour", index, "_span"}, neighbour.span / kNeighbourUnitsPerMetre);
    field({"neighbour", index, "_yield"}, neighbour.yield / kWholeYield);
  }

  const Blow& blow = effects.blow;
  field({"blow_damage"}, blow.damage);
  field({"blow_stun"}, blow.stun);
  field({"blow_hit_stop"}, blow.hit_stop);
  field({"blow_struck"}, blow.struck);
  field({"blow_guarded"}, blow.guarded);
  field({"blow_landed"}, blow.landed);
  field({"blow_seized"}, blow.seized);
}

// Of a State or a MachineTrace.
template <class Visitor, class Source>
void list_machine_memory(Visitor& field, const Source& source, Position character) {
  list_target(field, "goal_", source.goal, character);
  for (int index = 0; index < kMaxLayers; ++index) {
    field({"layer", index, "_state"}, source.layer_states[index]);
    field({"layer", index, "_entered"}, source.layer_entered[index]);
  }
  for (int index = 0; index < kRememberedPresses; ++index) {
    field({"press", index, "_symbol"}, source.presses[index].symbol);
    field({"press", index, "_clock"}, source.presses[index].clock);
  }
  for (int index = 0; index < kMaxValues; ++index) {
    field({"value", index}, source.values[index]);
  }
}

// Of a State or a BlendTrace.
template <class Visitor, class Source>
void list_playback(Visitor& field, const Source& source) {
  for (int index = 0; index < kMaxParameters; ++index) {
    field({"parameter", index}, source.parameters[index]);
  }
  field({"phase"}, source.phase);
}

template <class Visitor, class Source>
void list_records(Visitor& field, const Source& source) {
  constexpr std::array<const char*, kMaxFrozenParameters> kFrozen{"_parameter0", "_parameter1",
                                                                  "_parameter2", "_parameter3"};
  field({"record_count"}, source.record_count);
  for (int index = 0; index < kMaxTransitionRecords; ++index) {
    const TransitionRecord& record = source.records[index];
    field({"record", index, "_clock"}, record.clock);
    field({"record", index, "_transition"}, record.transition);
    field({"record", index, "_from_phase"}, record.from_phase);
    field({"record", index, "_to_phase"}, record.to_phase);
    field({"record", index, "_from"}, record.from);
    field({"record", index, "_to"}, record.to);
    for (std::size_t frozen = 0; frozen < kFrozen.size(); ++frozen) {
      field({"record", index, kFrozen[frozen]}, record.parameters[frozen]);
    }
  }
}

template <class Visitor>
void list_motion(Visitor& field, const State& state) {
  list_vector(field, "", state.position, kMetres);
  field({"yaw"}, radians(state.yaw));
  list_vector(field, "v", state.velocity, kMetresPerSecond);
  list_level_velocity(field, "push_", state.push);
  field({"grounded"}, state.grounded);
  field({"air_ticks"}, state.air_ticks);
  field({"platform"}, state.platform);
  field({"blocked"}, state.blocked);
  field({"teleports"}, state.teleports);
  field({"clock"}, state.clock);
  field({"tick"}, state.tick.value);
}

// All of a state but its motion. `stage` is told where each stage's fields begin.
template <class Visitor, class Stage>
void list_animation(Visitor& field, const State& state, const Stage& stage) {
  stage("input");
  list_input(field, state.input, state.position);

  stage("machine");
  field({"state"}, state.state);
  field({"entered"}, state.entered);
  list_level_velocity(field, "carry_", state.carry);
  list_machine_memory(field, state, state.position);
  field({"stun"}, state.stun);
  field({"hit_stop"}, state.hit_stop);
  field({"landed"}, state.landed);
  field({"team"}, state.team);

  stage("blend");
  list_playback(field, state);
  list_records(field, state);
}

template <class Visitor>
void list_fields(Visitor& field, const State& state) {
  list_animation(field, state, [&](std::string_view stage) { field.stage = stage; });
  field.stage = "move";
  list_motion(field, state);
}

template <class Visitor>
void list_fields(Visitor& field, const StepEvent& step) {
  const auto& [input, machine, blend, root, move] = step.trace;
  field.stage = "input";
  list_input(field, input.input, step.before.position);
  list_vector(field, "knockback_", input.effects.knockback, kMetresPerSecond);
  field({"teleport"}, input.effects.teleport);
  list_vector(field, "destination_", input.effects.destination, kMetres);
  field({"destination_yaw"}, radians(input.effects.destination_yaw));
  list_meeting(field, input.effects);

  field.stage = "machine";
  field({"state"}, machine.state);
  field({"transition"}, machine.transition == kNoTransition ? -1 : machine.transition);
  field({"entered"}, machine.entered);
  field({"entry_phase"}, machine.entry_phase);
  list_level_velocity(field, "carry_", machine.carry);
  field({"vertical_speed"}, machine.vertical_speed * kMetresPerSecond);
  list_machine_memory(field, machine, step.before.position);

  field.stage = "blend";
  list_playback(field, blend);
  field({"clip_count"}, blend.clip_count);
  for (int index = 0; index < static_cast<int>(kMaxBlendedClips); ++index) {
    field({"clip", index}, blend.clips[index].clip);
    field({"weight", index}, blend.clips[index].weight);
  }
  list_records(field, blend);

  field.stage = "root";
  list_vector(field, "v", root.velocity, 1);
  list_vector(field, "d", root.travel, 1);
  field({"yaw"}, radians(root.yaw));

  field.stage = "move";
  list_vector(field, "d", move.displacement, 1);
  list_vector(field, "exact_v", move.velocity, 1);
  field({"exact_blocked"}, move.blocked);
  field({"on_ground"}, move.grounded ? 1 : 0);

  // With equal traces, whatever differs in the state came about after the last stage's output.
  list_motion(field, step.after);
  list_animation(field, step.after, [](std::string_view /*stage*/) {});
}

// More than a step has.
constexpr std::size_t kMostFields = 440;

struct FieldValues {
  std::string_view stage;
  std::array<double, kMostFields> values;
  std::size_t count = 0;

  void operator()(const Name& /*name*/, double value) { values[count++] = value; }
};

template <class Source>
FieldValues values_of(const Source& source) {
  FieldValues values;
  list_fields(values, source);
  return values;
}

template <class Source>
struct Names {
  std::string_view stage;
  std::vector<NamedField<Source>> fields;

  void operator()(const Name& name, double /*value*/) {
    const auto read = [](const Source& source, std::size_t index) {
      return values_of(source).values[index];
    };
    fields.push_back({stage, name.text(), read, fields.size()});
  }
};

template <class Source>
std::span<const NamedField<Source>> fields_of() {
  static const std::vector<NamedField<Source>> fields = [] {
    Names<Source> names;
    list_fields(names, Source{});
    return names.fields;
  }();
  return fields;
}

template <class Source>
std::vector<double> listed(const Source& source) {
  const FieldValues all = values_of(source);
  return {all.values.begin(), all.values.begin() + all.count};
}

template <class Source>
std::optional<FieldDifference> compare(const Source& first, const Source& second) {
  const FieldValues a = values_of(first);
  const FieldValues b = values_of(second);
  for (std::size_t index = 0; index < a.count; ++index) {
    if (std::bit_cast<std::uint64_t>(a.values[index]) !=
        std::bit_cast<std::uint64_t>(b.values[index])) {
      const NamedField<Source>& field = fields_of<Source>()[index];
      return FieldDifference{field.stage, field.name, a.values[index], b.values[index]};
    }
  }
  return std::nullopt;
}

}  // namespace

std::span<const NamedField<StepEvent>> step_fields() {
  return fields_of<StepEvent>();
}

std::span<const NamedField<State>> state_fields() {
  return fields_of<State>();
}

std::vector<double> field_values(const StepEvent& step) {
  return listed(step);
}

std::vector<double> field_values(const State& state) {
  return listed(state);
}

std::optional<FieldDifference> first_difference(const StepEvent& first, const StepEvent& second) {
  return compare(first, second);
}

std::optional<FieldDifference> first_difference(const State& first, const State& second) {
  return first == second ? std::nullopt : compare(first, second);
}

}  // namespace surefoot
