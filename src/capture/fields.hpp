// The stages' outputs as named numbers, for comparing them and for showing them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "evidence/events.hpp"

namespace surefoot {

// A number in a step or a state. Lengths are in metres and angles in radians; parameters and
// phases are the state's integers. Two values are equal only if their bits were.
template <typename Source>
struct NamedField {
  std::string_view stage;  // "input", "machine", "blend", "root" or "move"
  std::string name;
  double (*read)(const Source& source, std::size_t index) = nullptr;
  std::size_t index = 0;

  double of(const Source& source) const { return read(source, index); }
};

// In the order in which they are computed: all of the trace, and all of `after`.
std::span<const NamedField<StepEvent>> step_fields();
// Every field of a state, under the stage that sets it.
std::span<const NamedField<State>> state_fields();

// All of them at once, in the same order, for the cost of one `of`.
std::vector<double> field_values(const StepEvent& step);
std::vector<double> field_values(const State& state);

struct FieldDifference {
  std::string_view stage;
  std::string_view field;
  double first = 0;
  double second = 0;
};

// The earliest field whose bits differ. For steps, `before` is not compared.
std::optional<FieldDifference> first_difference(const StepEvent& first, const StepEvent& second);
std::optional<FieldDifference> first_difference(const State& first, const State& second);

}  // namespace surefoot
