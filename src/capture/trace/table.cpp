#include "capture/trace/table.hpp"

#include <algorithm>

#include "capture/trace/numbers.hpp"

namespace surefoot {

double TraceRounding::step_at(double value) const {
  if (digits == 0 || step == 0) {
    return step;
  }

  // A format that keeps so many significant digits loses a decimal at each power of ten.
  double coarse = step;
  for (double limit = step * tracing::power_of_ten(digits);
       limit <= std::abs(value) && limit < kBrokenCell; limit *= 10) {
    coarse *= 10;
  }
  return coarse;
}

const TraceColumn* TraceTable::find(std::string_view stage, std::string_view field) const {
  const auto found = std::find_if(columns.begin(), columns.end(), [&](const TraceColumn& column) {
    return column.stage == stage && column.field == field;
  });
  return found == columns.end() ? nullptr : &*found;
}

}  // namespace surefoot
