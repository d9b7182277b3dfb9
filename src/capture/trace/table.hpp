// What another engine logged, as one table of columns for each peer and character.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot {

inline constexpr double kEmptyCell = std::numeric_limits<double>::quiet_NaN();

// A NaN or an infinity that the engine itself logged, which is evidence and not a gap.
inline constexpr double kBrokenCell = std::numeric_limits<double>::infinity();

inline bool is_empty_cell(double cell) {
  return std::isnan(cell);
}

// How finely a column's numbers were written.
struct TraceRounding {
  double step = 0;  // of the last decimal, or 0 if the numbers are exact
  int digits = 0;   // the most significant digits in any of them, or 0 if that sets no limit

  // The distance between neighbouring numbers near `value` that could have been written.
  double step_at(double value) const;
};

struct TraceColumn {
  std::string stage;  // "move"
  std::string field;  // in lower case, with "_" between words: "x", "left_planted"

  // One for each row, in the file's own units and axes. For text, an index into `words`.
  std::vector<double> cells;
  std::vector<std::string> words;
  TraceRounding rounding;

  bool is_text() const { return !words.empty(); }
};

enum class TraceRole : std::uint8_t { kOwner, kRemote };

// Rows are in order of tick, or of time if there are no ticks, and none is there twice.
struct TraceTable {
  std::string file;
  std::string peer;
  std::string character;  // empty if the file names none
  TraceRole role = TraceRole::kOwner;

  // At least one of these has a whole column. Ticks count on past the wrap of a 32-bit counter.
  std::vector<double> ticks;
  std::vector<double> times;  // seconds
  double time_step = 0;       // to which times were rounded

  std::vector<TraceColumn> columns;  // by stage and field; none is wholly empty

  std::size_t rows() const { return ticks.empty() ? times.size() : ticks.size(); }
  const TraceColumn* find(std::string_view stage, std::string_view field) const;
};

}  // namespace surefoot
