#include "capture/trace/read.hpp"

#include <algorithm>
#include <optional>

#include "capture/trace/gather.hpp"
#include "capture/trace/survey.hpp"
#include "import/read/bytes.hpp"
#include "import/read/limits.hpp"
#include "import/read/text.hpp"

namespace surefoot {
namespace tracing {
namespace {

namespace fs = std::filesystem;
using Kind = Heading::Kind;

// A double holds every whole number up to here.
constexpr double kLargestKey = 9e15;

// A file's name, or its folder's where files share a name, as server/trace.csv may.
std::string default_peer(const std::vector<fs::path>& files, const fs::path& file) {
  const bool shared = std::any_of(files.begin(), files.end(), [&](const fs::path& other) {
    return other.stem() == file.stem() && other.parent_path() != file.parent_path();
  });
  const fs::path folder = file.parent_path().filename();
  return (shared && !folder.empty() ? folder : file.stem()).string();
}

std::optional<TraceRole> role_named(std::string_view text) {
  const std::string name = lower_case(text);
  const auto has = [&](std::string_view part) { return name.find(part) != std::string::npos; };
  if (name == "remote" || has("simulated")) {
    return TraceRole::kRemote;
  }
  if (name.empty() || name == "owner" || name == "server" || has("autonomous") ||
      has("authority")) {
    return TraceRole::kOwner;
  }
  return std::nullopt;
}

// The second pass over one file.
class SheetReader {
 public:
  SheetReader(Sheet& sheet, Survey survey, std::string peer, GatheredTables& tables,
              std::size_t& cells)
      : sheet_(sheet),
        survey_(std::move(survey)),
        peer_(std::move(peer)),
        tables_(tables),
        cells_(cells) {}

  Result<void> add(const Row& row) {
    const bool has_key = std::any_of(row.cells.begin(), row.cells.end(), [&](const Cell& cell) {
      return sheet_.headings[cell.column].is_key();
    });
    if (!has_key || (row.is_short && survey_.skips_short_rows)) {
      sheet_.skipped_lines.push_back(row.line);
      return {};
    }

    const Result<GatheredTable*> found = table_of(row);
    if (!found) {
      return error_of(found);
    }
    GatheredTable& table = **found;
    std::vector<GatheredColumn*>& columns = columns_[&table];
    columns.resize(sheet_.names.size());

    for (const Cell& cell : row.cells) {
      const Heading& heading = sheet_.headings[cell.column];
      if (!survey_.columns[cell.column].is_used ||
          (!heading.is_key() && heading.kind != Kind::kValue)) {
        continue;
      }
      if (columns[cell.column] == nullptr) {
        columns[cell.column] = &column_of(table, heading, cells_);
      }
      if (Result<void> done = put(cell, row.line, table.lines.size(), *columns[cell.column]);
          !done) {
        return done;
      }
    }

    table.lines.push_back(row.line);
    cells_ += table.columns.size() + 1;
    if (cells_ > kMaxTraceCells) {
      return fail("{}:{}: passes {} cells, which is the limit; log less time or fewer fields",
                  sheet_.file, row.line, kMaxTraceCells);
    }
    return {};
  }

 private:
  static GatheredColumn& column_of(GatheredTable& table, const Heading& heading,
                                   std::size_t& cells) {
    if (heading.kind == Kind::kTime) {
      table.time_unit = heading.seconds;
      return table.times;
    }
    if (heading.kind == Kind::kTick) {
      return table.ticks;
    }

    const auto [entry, is_new] = table.columns.try_emplace({heading.stage, heading.field});
    cells += is_new ? table.lines.size() : 0;
    return entry->second;
  }

  Result<GatheredTable*> table_of(const Row& row) {
    std::string_view peer = peer_;
    std::string_view character;
    std::string_view role_name;
    for (const Cell& cell : row.cells) {
      const Kind kind = sheet_.headings[cell.column].kind;
      peer = kind == Kind::kPeer ? cell.text : peer;
      character = kind == Kind::kCharacter ? cell.text : character;
      role_name = kind == Kind::kRole ? cell.text : role_name;
    }
    // A data tool writes the number 3 as 3.0.
    character.remove_suffix(character.ends_with(".0") || character.ends_with(",0") ? 2 : 0);

    std::optional<TraceRole> role = role_named(role_name);
    if (equal_ignoring_case(peer, "server")) {
      role = TraceRole::kOwner;
    } else if (!role) {
      return fail("{}:{}: {} is not a role; write owner or remote", sheet_.file, row.line,
                  excerpt(role_name));
    }

    const auto [entry, is_new] =
        tables_.try_emplace({lower_case(peer), lower_case(character), *role});
    if (is_new) {
      entry->second.table = {sheet_.file, std::string(peer), std::string(character), *role};
    }
    if (tables_.size() > kMaxTraceTables) {
      return fail(
          "{}:{}: passes {} pairs of peer and character, which is the limit; check that those "
          "columns hold names, or log fewer characters",
          sheet_.file, row.line, kMaxTraceTables);
    }
    return &entry->second;
  }

  Result<void> put(const Cell& cell, std::size_t line, std::size_t row, GatheredColumn& column) {
    const Heading& heading = sheet_.headings[cell.column];
    const ColumnStyle& style = survey_.columns[cell.column];
    if (!column.column.cells.empty() && style.is_text != column.column.is_text()) {
      return fail(
          "{}:{}: the column {} holds text in one of a peer's files and numbers in another; "
          "log it one way",
          sheet_.file, line, excerpt(sheet_.names[cell.column]));
    }
    if (style.is_text) {
      column.put_word(row, cell.text);
      return {};
    }

    Numeral numeral;
    if (numeral.scan(cell.text, style.decimal_mark) ||
        numeral.scan(cell.text, style.decimal_mark == '.' ? ',' : '.')) {
      column.put_numeral(row, numeral, heading.seconds);
    } else {
      const double value = value_of_word(cell.text).value_or(kEmptyCell);
      // NaN is a common way to write that no packet came.
      column.put_number(row, value == kBrokenCell && heading.stage == "codec" ? kEmptyCell : value);
    }
    return heading.is_key() ? check_key(cell, line, column.column.cells.back()) : Result<void>();
  }

  Result<void> check_key(const Cell& cell, std::size_t line, double value) const {
    const bool is_tick = sheet_.headings[cell.column].kind == Kind::kTick;
    if (std::abs(value) < kLargestKey &&
        (!is_tick || value == static_cast<double>(static_cast<std::int64_t>(value)))) {
      return {};
    }
    return fail("{}:{}: {} is not a {}", sheet_.file, line, excerpt(cell.text),
                is_tick ? "tick; write a whole number, or name the column time if it holds seconds"
                        : "time; write a number of seconds");
  }

  Sheet& sheet_;
  Survey survey_;
  std::string peer_;
  GatheredTables& tables_;
  std::size_t& cells_;                                                    // in all files so far
  std::map<const GatheredTable*, std::vector<GatheredColumn*>> columns_;  // by the sheet's column
};

Result<void> read_sheet(Sheet sheet, const std::string& peer, const TraceReadOptions& options,
                        GatheredTables& tables, std::size_t& cells, Warnings& warnings) {
  if (sheet.text.find_first_not_of(" \t\n") == std::string_view::npos) {
    return fail("{}:1: is empty; log the match again, and flush the file", sheet.file);
  }
  Result<Survey> survey = survey_sheet(sheet, options.decimal, warnings);
  if (!survey) {
    return error_of(survey);
  }

  const std::size_t cells_before = cells;
  SheetReader reader(sheet, std::move(*survey), peer, tables, cells);
  if (Result<void> done = visit_rows(sheet, [&](const Row& row) { return reader.add(row); });
      !done) {
    return done;
  }
  if (cells == cells_before) {
    return fail("{}:1: no row has a tick or a time; fill that column", sheet.file);
  }

  if (const std::size_t count = sheet.skipped_lines.size(); count > 0) {
    warnings.push_back(
        fmt::format("{}:{}: is cut short or is not a row of the trace, and was skipped{}; mend it "
                    "if it matters",
                    sheet.file, sheet.skipped_lines[0],
                    count > 1 ? fmt::format(" with {} more", count - 1) : ""));
  }
  return {};
}

Result<std::vector<TraceTable>> read_all(
    const std::vector<fs::path>& files,
    const std::function<Result<std::string>(std::size_t)>& bytes_of,
    const TraceReadOptions& options, Warnings& warnings) {
  const Result<Headings> headings = Headings::with_map(options.map);
  if (!headings) {
    return error_of(headings);
  }
  if (!options.decimal.empty() && options.decimal != "point" && options.decimal != "comma") {
    return fail("--decimal {}: is not a decimal mark; give point or comma",
                excerpt(options.decimal));
  }

  GatheredTables tables;
  std::size_t cells = 0;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const std::string name = files[index].string();
    const Result<void> done =
        bytes_of(index)
            .and_then([&](std::string&& bytes) { return decode_text(std::move(bytes), name); })
            .and_then([&](const std::string& text) {
              return read_sheet({name, text, &*headings}, default_peer(files, files[index]),
                                options, tables, cells, warnings);
            });
    if (!done) {
      return error_of(done);
    }
  }
  return finish_tables(std::move(tables), warnings);
}

}  // namespace
}  // namespace tracing

Result<std::vector<TraceTable>> read_traces(std::span<const std::filesystem::path> files,
                                            const TraceReadOptions& options, Warnings& warnings) {
  const auto bytes_of = [&](std::size_t index) { return read_bytes(files[index]); };
  return tracing::read_all({files.begin(), files.end()}, bytes_of, options, warnings);
}

Result<std::vector<TraceTable>> read_traces(std::span<const TraceText> texts,
                                            const TraceReadOptions& options, Warnings& warnings) {
  std::vector<std::filesystem::path> names;
  for (const TraceText& text : texts) {
    names.emplace_back(text.name);
  }

  const auto bytes_of = [&](std::size_t index) -> Result<std::string> {
    if (texts[index].bytes.size() > kMaxFileBytes) {
      return fail("{}: is larger than {} MiB, which is the limit; log less time or fewer fields",
                  texts[index].name, kMaxFileBytes / kMebibyte);
    }
    return texts[index].bytes;
  };
  return tracing::read_all(names, bytes_of, options, warnings);
}

}  // namespace surefoot
