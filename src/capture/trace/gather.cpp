#include "capture/trace/gather.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "capture/trace/headings.hpp"
#include "import/read/text.hpp"

namespace surefoot::tracing {
namespace {

constexpr double kTickWrap = 4294967296.0;

// A column with fewer values, such as 0, 0.5 and 1, does not show how many decimals its format has.
constexpr std::size_t kValuesThatShowRounding = 24;

// No double holds more, and more would only make the step vanish.
constexpr int kMostDecimals = 17;

// A tick counter that wrapped leaves numbers at both ends of its range and none between.
void unwrap_ticks(GatheredTables& tables) {
  bool has_high = false;
  bool has_middle = false;
  for (const auto& entry : tables) {
    for (const double tick : entry.second.ticks.column.cells) {
      has_high = has_high || tick > kTickWrap * 0.99;
      has_middle = has_middle || (tick > kTickWrap * 0.01 && tick <= kTickWrap * 0.99);
    }
  }
  if (!has_high || has_middle) {
    return;
  }

  for (auto& entry : tables) {
    for (double& tick : entry.second.ticks.column.cells) {
      tick += tick < kTickWrap / 2 ? kTickWrap : 0;
    }
  }
}

bool has_many_values(const std::vector<double>& cells) {
  std::set<double> values;
  for (const double cell : cells) {
    if (std::isfinite(cell) && values.insert(cell).second &&
        values.size() == kValuesThatShowRounding) {
      return true;
    }
  }
  return false;
}

TraceRounding rounding_of(const GatheredColumn& gathered, int finest_decimals) {
  const TraceColumn& column = gathered.column;
  const bool is_measure = is_coordinate(column.stage, column.field) || column.field == "yaw";
  const bool whole = std::none_of(column.cells.begin(), column.cells.end(), [](double cell) {
    return std::abs(cell) < 1e15 && cell != static_cast<double>(static_cast<std::int64_t>(cell));
  });
  if (column.is_text() || (whole && !is_measure)) {
    return {};
  }

  if (has_many_values(column.cells)) {
    return {power_of_ten(-gathered.decimals), gathered.digits};
  }
  return {power_of_ten(-(gathered.padded ? gathered.decimals : finest_decimals)), 0};
}

// For each row as it was read, its place among the different keys.
std::vector<std::size_t> places_of(const std::vector<double>& keys, std::size_t& count) {
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return keys[a] < keys[b]; });

  std::vector<std::size_t> places(keys.size());
  count = 0;
  for (std::size_t at = 0; at < order.size(); ++at) {
    count += at == 0 || keys[order[at]] != keys[order[at - 1]] ? 1 : 0;
    places[order[at]] = count - 1;
  }
  return places;
}

// The first value that was logged for a tick stands: for an owner it is the first prediction.
void put_in_order(std::vector<double>& cells, const std::vector<std::size_t>& places,
                  std::size_t count, std::vector<bool>* contradicts) {
  std::vector<double> ordered(count, kEmptyCell);
  for (std::size_t row = 0; row < cells.size(); ++row) {
    double& kept = ordered[places[row]];
    if (is_empty_cell(kept)) {
      kept = cells[row];
    } else if (contradicts != nullptr && !is_empty_cell(cells[row]) && cells[row] != kept) {
      (*contradicts)[row] = true;
    }
  }
  cells = std::move(ordered);
}

Result<void> report_repeats(const GatheredTable& gathered, const std::vector<bool>& contradicts,
                            Warnings& warnings) {
  const auto first = std::find(contradicts.begin(), contradicts.end(), true);
  if (first == contradicts.end()) {
    return {};
  }

  const TraceTable& table = gathered.table;
  const std::size_t count = std::count(first, contradicts.end(), true);
  const std::string cause =
      fmt::format("{}:{}: repeats a {} of {} with other values, as {} rows do in all", table.file,
                  gathered.lines[first - contradicts.begin()],
                  table.ticks.empty() ? "time" : "tick", excerpt(table.peer), count);

  // A client may step a tick again after a correction, but a server steps each once.
  if (equal_ignoring_case(table.peer, "server") && count * 2 > table.rows()) {
    return fail("{}; tell them apart with a character or peer column, and keep one run in a file",
                cause);
  }
  warnings.push_back(cause +
                     "; the first of each is used, so add a character or peer column if they are "
                     "not replays");
  return {};
}

bool is_whole_column(const std::vector<double>& cells, std::size_t rows) {
  return cells.size() == rows && std::none_of(cells.begin(), cells.end(), is_empty_cell);
}

Result<TraceTable> finish_table(GatheredTable gathered, Warnings& warnings) {
  TraceTable& table = gathered.table;
  const std::size_t rows = gathered.lines.size();
  if (is_whole_column(gathered.ticks.column.cells, rows)) {
    table.ticks = std::move(gathered.ticks.column.cells);
  }
  if (is_whole_column(gathered.times.column.cells, rows)) {
    table.times = std::move(gathered.times.column.cells);
    table.time_step = power_of_ten(-gathered.times.decimals) * gathered.time_unit;
  }
  if (table.rows() == 0) {
    return fail("{}:{}: some rows of {} have only a tick and some only a time; log one in all rows",
                table.file, gathered.lines[0], excerpt(table.peer));
  }

  std::size_t count = 0;
  const auto places = places_of(table.ticks.empty() ? table.times : table.ticks, count);
  for (std::vector<double>* keys : {&table.ticks, &table.times}) {
    put_in_order(*keys, places, keys->empty() ? 0 : count, nullptr);
  }

  int finest_decimals = 0;
  for (const auto& entry : gathered.columns) {
    finest_decimals = std::max(finest_decimals, entry.second.decimals);
  }

  std::vector<bool> contradicts(rows);
  for (auto& entry : gathered.columns) {
    TraceColumn& column = entry.second.column;
    std::tie(column.stage, column.field) = entry.first;
    // Data tools write NaN for an empty cell, so it is evidence only beside real numbers.
    if (std::any_of(column.cells.begin(), column.cells.end(),
                    [](double cell) { return std::isfinite(cell); })) {
      put_in_order(column.cells, places, count, &contradicts);
      column.rounding = rounding_of(entry.second, finest_decimals);
      table.columns.push_back(std::move(column));
    }
  }
  return report_repeats(gathered, contradicts, warnings).map([&] { return std::move(table); });
}

}  // namespace

void GatheredColumn::put_number(std::size_t row, double value) {
  if (column.cells.size() != row) {
    column.cells.resize(row, kEmptyCell);
  }
  column.cells.push_back(value);
}

void GatheredColumn::put_word(std::size_t row, std::string_view word) {
  const auto [entry, is_new] = word_indices.try_emplace(word_key(word), column.words.size());
  if (is_new) {
    column.words.emplace_back(word);
  }
  put_number(row, static_cast<double>(entry->second));
}

void GatheredColumn::put_numeral(std::size_t row, const Numeral& numeral, double scale) {
  put_number(row, numeral.value() * scale);
  decimals = std::clamp(numeral.decimals, decimals, kMostDecimals);
  digits = std::max(digits, numeral.digits);
  padded = padded || numeral.padded;
}

Result<std::vector<TraceTable>> finish_tables(GatheredTables gathered, Warnings& warnings) {
  unwrap_ticks(gathered);

  std::vector<TraceTable> tables;
  for (auto& entry : gathered) {
    Result<TraceTable> table = finish_table(std::move(entry.second), warnings);
    if (!table) {
      return error_of(table);
    }
    tables.push_back(std::move(*table));
  }
  return tables;
}

}  // namespace surefoot::tracing
