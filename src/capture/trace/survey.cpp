#include "capture/trace/survey.hpp"

#include <algorithm>

#include "capture/trace/numbers.hpp"
#include "capture/trace/read.hpp"
#include "import/read/text.hpp"

namespace surefoot::tracing {
namespace {

using Kind = Heading::Kind;

// Anything that shows in fewer than one row in this many is a slip, and not a habit.
constexpr std::size_t kRare = 20;

// No engine's header is longer, and each name is kept several times over.
constexpr std::size_t kMaxNameBytes = 1024;

// The count of some kind of cell, and the first of them.
struct Sighting {
  std::size_t count = 0;
  std::size_t line = 0;
  std::string text;

  void add(std::size_t at, std::string_view cell) {
    if (count++ == 0) {
      line = at;
      text = cell;
    }
  }
};

struct Tally {
  std::size_t points = 0;  // numbers only if the point is the decimal mark
  std::size_t commas = 0;
  Sighting either;  // such as 1,234
  Sighting words;

  void add(std::size_t line, std::string_view text) {
    Numeral numeral;
    const bool with_point = numeral.scan(text, '.');
    const bool has_mark =
        !with_point || numeral.decimals == 3 || text.find(',') != std::string_view::npos;
    if (with_point && !has_mark) {
      points += text.find('.') != std::string_view::npos ? 1 : 0;
      return;
    }

    const bool with_comma = numeral.scan(text, ',');
    if (with_point != with_comma) {
      ++(with_point ? points : commas);
    } else if (with_point && text.find_first_of(".,") != std::string_view::npos) {
      either.add(line, text);
    } else if (!with_point && !value_of_word(text)) {
      words.add(line, text);
    }
  }
};

bool is_numeric(const Heading& heading) {
  return heading.is_key() || (heading.kind == Kind::kValue && heading.stage != "assets");
}

Result<bool> holds_text(const Sheet& sheet, std::size_t column, const Tally& tally) {
  const Heading& heading = sheet.headings[column];
  if (!is_numeric(heading) || tally.words.count == 0) {
    return !is_numeric(heading);
  }

  const std::size_t fractions = tally.points + tally.commas + tally.either.count;
  if (heading.is_key() || is_coordinate(heading.stage, heading.field) ||
      tally.words.count * kRare < fractions) {
    return fail("{}:{}: {} in the column {} is not a number; write a plain number{}", sheet.file,
                tally.words.line, excerpt(tally.words.text), excerpt(sheet.names[column]),
                heading.kind == Kind::kTime ? " of seconds"
                : heading.is_key()          ? ""
                                            : ", or leave the cell empty");
  }
  return true;
}

Result<char> decimal_mark(const Sheet& sheet, std::size_t column, const Tally& own,
                          const Tally& file) {
  for (const Tally* tally : {&own, &file}) {
    if ((tally->points > 0) != (tally->commas > 0)) {
      return tally->points > 0 ? '.' : ',';
    }
  }

  const bool has_comma = own.either.text.find(',') != std::string::npos;
  if (own.either.count == 0 || sheet.headings[column].kind == Kind::kTick ||
      (!has_comma && file.commas == 0)) {
    return '.';
  }
  return fail(
      "{}:{}: {} in the column {} could have decimals or thousands, and the file does not show "
      "which; give --decimal point or --decimal comma",
      sheet.file, own.either.line, excerpt(own.either.text), excerpt(sheet.names[column]));
}

// Marks the columns that mean something, and warns of the rest.
Result<void> choose_columns(const Sheet& sheet, Survey& survey, Warnings& warnings) {
  const bool dotted = std::any_of(sheet.names.begin(), sheet.names.end(), [&](const auto& name) {
    return name.find('.') != std::string::npos && sheet.meanings->read(name).kind == Kind::kValue;
  });

  bool has_key = false;
  bool has_value = false;
  std::vector<std::string_view> unused;
  for (std::size_t column = 0; column < sheet.names.size(); ++column) {
    const Heading& heading = sheet.headings[column];
    const bool used = heading.kind != Kind::kOther && !(heading.doubtful && dotted);
    survey.columns[column].is_used = used;
    has_key = has_key || heading.is_key();
    has_value = has_value || (used && heading.kind == Kind::kValue);
    // An export's `events` are for its reader, and follow from the other columns.
    if (!used && !sheet.names[column].empty() && sheet.names[column] != "events") {
      unused.emplace_back(sheet.names[column]);
    }
  }

  if (sheet.by_name.contains("left_heel.x") && sheet.by_name.contains("root.x")) {
    return fail("{}:1: holds displayed frames, which have no stages; export it with --ticks",
                sheet.file);
  }
  if (!has_key || !has_value) {
    return fail("{}:1: its rows have no {}; name the keys so, or adapt yours with --map '{}'",
                sheet.file, has_key ? "stage.field key" : "tick or time",
                has_key ? "PosX=move.x" : "Frame=tick");
  }
  if (!unused.empty()) {
    warnings.push_back(fmt::format(
        "{}: the column {}{} left out, not being stage.field; to compare one, give --map "
        "'NAME=stage.field'",
        sheet.file, excerpt(unused[0]),
        unused.size() == 1 ? " is" : fmt::format(" and {} more are", unused.size() - 1)));
  }
  return {};
}

Result<void> choose_styles(const Sheet& sheet, const std::vector<Tally>& tallies,
                           std::string_view decimal, Survey& survey) {
  Tally file;
  for (const Tally& tally : tallies) {
    file.points += tally.words.count == 0 ? tally.points : 0;
    file.commas += tally.words.count == 0 ? tally.commas : 0;
  }

  for (std::size_t column = 0; column < tallies.size(); ++column) {
    ColumnStyle& style = survey.columns[column];
    if (!style.is_used) {
      continue;
    }

    const Result<bool> text = holds_text(sheet, column, tallies[column]);
    if (!text) {
      return error_of(text);
    }
    style.is_text = *text;

    const Result<char> mark = decimal.empty() && !style.is_text
                                  ? decimal_mark(sheet, column, tallies[column], file)
                                  : Result<char>(decimal == "comma" ? ',' : '.');
    if (!mark) {
      return error_of(mark);
    }
    style.decimal_mark = *mark;
  }
  return {};
}

bool is_json(std::string_view text) {
  // Far enough to pass a title.
  constexpr std::size_t kLookAhead = 4096;
  text = text.substr(0, kLookAhead);
  const std::size_t brace = text.find('{');
  if (brace == std::string_view::npos) {
    return false;
  }

  const std::size_t key = text.find_first_not_of(" \t\n", brace + 1);
  const bool is_in_a_cell = brace > 0 && text[brace - 1] == '"';
  return key != std::string_view::npos && text[key] == '"' && !is_in_a_cell &&
         text.substr(0, brace).find("move.") == std::string_view::npos;
}

}  // namespace

Result<std::size_t> Sheet::column(std::string_view name, std::size_t line) {
  if (const auto found = by_name.find(name); found != by_name.end()) {
    return found->second;
  }
  if (by_name.size() == kMaxTraceColumns) {
    return fail("{}:{}: has more than {} columns, which is the limit; log fewer fields", file, line,
                kMaxTraceColumns);
  }
  if (name.size() > kMaxNameBytes) {
    return fail("{}:{}: the name {} is longer than {} bytes, which is the limit; shorten it", file,
                line, excerpt(name), kMaxNameBytes);
  }

  const Heading heading = meanings->read(name);
  const auto same = std::find_if(headings.begin(), headings.end(), [&](const Heading& other) {
    return heading.kind != Kind::kOther && other.kind == heading.kind &&
           other.stage == heading.stage && other.field == heading.field;
  });
  const std::size_t index = same - headings.begin();
  if (index == headings.size()) {
    names.emplace_back(name);
    headings.push_back(heading);
  }
  by_name.emplace(name, index);
  return index;
}

Result<void> visit_rows(Sheet& sheet, const RowVisitor& visit) {
  sheet.skipped_lines.clear();
  return is_json(sheet.text) ? visit_json_rows(sheet, visit) : visit_csv_rows(sheet, visit);
}

Result<Survey> survey_sheet(Sheet& sheet, std::string_view decimal, Warnings& warnings) {
  std::vector<Tally> tallies;
  std::size_t rows = 0;
  std::size_t short_rows = 0;
  const Result<void> walked = visit_rows(sheet, [&](const Row& row) -> Result<void> {
    if (++rows * sheet.names.size() > kMaxTraceCells) {
      return fail("{}:{}: passes {} cells, which is the limit; log less time or fewer fields",
                  sheet.file, row.line, kMaxTraceCells);
    }

    short_rows += row.is_short ? 1 : 0;
    tallies.resize(sheet.names.size());
    for (const Cell& cell : row.cells) {
      if (is_numeric(sheet.headings[cell.column])) {
        tallies[cell.column].add(row.line, cell.text);
      }
    }
    return {};
  });
  if (!walked) {
    return error_of(walked);
  }
  if (rows == 0) {
    return fail("{}:1: has no rows under its header; log the match again, and flush the file",
                sheet.file);
  }

  tallies.resize(sheet.names.size());
  Survey survey{std::vector<ColumnStyle>(tallies.size()), short_rows * kRare < rows};
  return choose_columns(sheet, survey, warnings)
      .and_then([&] { return choose_styles(sheet, tallies, decimal, survey); })
      .map([&] { return survey; });
}

}  // namespace surefoot::tracing
