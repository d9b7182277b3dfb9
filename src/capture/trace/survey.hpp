// The first of two passes over a file: what each column holds and how its numbers are written.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "capture/trace/rows.hpp"

namespace surefoot::tracing {

struct ColumnStyle {
  bool is_used = false;
  bool is_text = false;
  char decimal_mark = '.';
};

struct Survey {
  std::vector<ColumnStyle> columns;
  bool skips_short_rows = false;  // they are damage, and not the way that this file is written
};

// `decimal` is "point", "comma" or empty.
Result<Survey> survey_sheet(Sheet& sheet, std::string_view decimal, Warnings& warnings);

}  // namespace surefoot::tracing
