// Sorts the rows of any number of files into one table for each peer and character.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "capture/trace/numbers.hpp"
#include "capture/trace/table.hpp"
#include "import/result.hpp"

namespace surefoot::tracing {

// A column whose rows are still in the order that they were read.
struct GatheredColumn {
  TraceColumn column;
  std::map<std::string, std::size_t> word_indices;  // by word_key()
  int decimals = 0;
  int digits = 0;
  bool padded = false;

  void put_word(std::size_t row, std::string_view word);
  void put_number(std::size_t row, double value);
  void put_numeral(std::size_t row, const Numeral& numeral, double scale);
};

struct GatheredTable {
  TraceTable table;  // its names only
  std::vector<std::size_t> lines;
  GatheredColumn ticks;
  GatheredColumn times;
  double time_unit = 1;  // seconds
  std::map<std::pair<std::string, std::string>, GatheredColumn> columns;
};

// By the peer in lower case, the character and the role.
using GatheredTables = std::map<std::tuple<std::string, std::string, TraceRole>, GatheredTable>;

// Puts rows in order, merges repeats, and works out how numbers were rounded.
Result<std::vector<TraceTable>> finish_tables(GatheredTables gathered, Warnings& warnings);

}  // namespace surefoot::tracing
