// Walks the rows of a CSV, TSV or JSON Lines text.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "capture/trace/headings.hpp"
#include "import/result.hpp"

namespace surefoot::tracing {

struct Cell {
  std::size_t column = 0;
  std::string_view text;  // trimmed and not empty; it lasts until the next row
};

struct Row {
  std::size_t line = 0;
  std::vector<Cell> cells;
  bool is_short = false;  // it has fewer cells than its header
};

// One file, and its columns in the order that they were met.
struct Sheet {
  std::string file;
  std::string_view text;
  const Headings* meanings = nullptr;

  std::vector<std::string> names;
  std::vector<Heading> headings;
  std::map<std::string, std::size_t, std::less<>> by_name;
  std::vector<std::size_t> skipped_lines;  // cut short, or not part of the table

  // Adds it if it is new. Two names with one meaning are one column.
  Result<std::size_t> column(std::string_view name, std::size_t line);
};

using RowVisitor = std::function<Result<void>(const Row&)>;

Result<void> visit_csv_rows(Sheet& sheet, const RowVisitor& visit);
Result<void> visit_json_rows(Sheet& sheet, const RowVisitor& visit);

// Either of those, as the text has it.
Result<void> visit_rows(Sheet& sheet, const RowVisitor& visit);

}  // namespace surefoot::tracing
