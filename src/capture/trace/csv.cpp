#include <algorithm>
#include <deque>
#include <optional>

#include "capture/trace/numbers.hpp"
#include "capture/trace/read.hpp"
#include "capture/trace/rows.hpp"
#include "import/read/text.hpp"

namespace surefoot::tracing {
namespace {

constexpr std::string_view kSeparators = "\t;,|";

// Titles and export details above the header are never longer.
constexpr std::size_t kMaxLinesAboveHeader = 200;

// Splits one record after another. A quoted field may span lines.
class Splitter {
 public:
  Splitter(std::string_view text, char separator, std::size_t line)
      : rest_(text), separator_(separator), next_line_(line) {}

  bool next() {
    fields.clear();
    unquoted_.clear();
    line = next_line_++;
    if (rest_.empty()) {
      return false;
    }

    bool more = true;
    while (more && fields.size() <= kMaxTraceColumns) {
      fields.push_back(trimmed(field()));
      more = rest_.starts_with(separator_);
      unended = rest_.empty();
      rest_.remove_prefix(rest_.empty() ? 0 : 1);
    }
    return true;
  }

  std::vector<std::string_view> fields;
  std::size_t line = 0;
  bool unended = false;     // the text stops with no line ending
  bool open_quote = false;  // the text stops within a quoted field

 private:
  std::string_view up_to_separator() {
    const auto* end = std::find_if(rest_.begin(), rest_.end(),
                                   [&](char next) { return next == separator_ || next == '\n'; });
    const std::string_view text = rest_.substr(0, end - rest_.begin());
    rest_.remove_prefix(text.size());
    return text;
  }

  std::string_view field() {
    while (rest_.starts_with(' ')) {
      rest_.remove_prefix(1);
    }
    if (!rest_.starts_with('"')) {
      return up_to_separator();
    }

    std::string& text = unquoted_.emplace_back();
    while (rest_.starts_with('"')) {
      const std::size_t close = rest_.find('"', 1);
      open_quote = close == std::string_view::npos;
      text += rest_.substr(1, close - 1);
      rest_.remove_prefix(open_quote ? rest_.size() : close + 1);
      text += rest_.starts_with('"') ? "\"" : "";
    }
    next_line_ += std::count(text.begin(), text.end(), '\n');
    text += up_to_separator();
    return text;
  }

  std::string_view rest_;
  char separator_;
  std::size_t next_line_;
  std::deque<std::string> unquoted_;
};

struct HeaderScore {
  std::size_t keys = 0;
  std::size_t values = 0;

  bool is_header() const { return keys > 0 && values > 0; }
};

HeaderScore score_header(const std::vector<std::string_view>& fields, const Headings& meanings) {
  HeaderScore score;
  for (const std::string_view field : fields) {
    const Heading heading = meanings.read(field);
    score.keys += heading.is_key() ? 1 : 0;
    score.values += heading.kind == Heading::Kind::kValue ? 1 : 0;
  }
  return score;
}

// A splitter that starts at the header.
Result<Splitter> find_header(const Sheet& sheet) {
  std::string fault;
  std::string_view rest = sheet.text;
  for (std::size_t line = 1; line <= kMaxLinesAboveHeader && !rest.empty(); ++line) {
    const std::string_view text = rest.substr(0, rest.find('\n'));
    for (const char separator : kSeparators) {
      Splitter splitter(text, separator, line);
      splitter.next();
      const HeaderScore score = score_header(splitter.fields, *sheet.meanings);
      if (score.is_header()) {
        return Splitter(rest, separator, line);
      }
      if (fault.empty() && splitter.fields.size() > 1 && score.keys + score.values > 0) {
        fault = fmt::format("{}: the header {} has no {}", line, excerpt(text),
                            score.keys > 0 ? "stage.field column" : "tick or time column");
      }
    }
    rest.remove_prefix(std::min(text.size() + 1, rest.size()));
  }

  if (fault.empty()) {
    fault = fmt::format("1: {} is not a trace's header, nor is any line near it",
                        excerpt(sheet.text.substr(0, sheet.text.find('\n'))));
  }
  return fail(
      "{}:{}; name the columns as in \"tick,move.x,move.y,move.z\", or adapt yours with --map "
      "'Frame=tick' --map 'PosX=move.x'",
      sheet.file, fault);
}

bool is_number(std::string_view text) {
  Numeral numeral;
  text.remove_prefix(text.starts_with('\'') ? 1 : 0);
  return numeral.scan(text, '.') || numeral.scan(text, ',');
}

// The characters after the decimal mark, or all of them.
std::size_t tail_size(std::string_view text) {
  return text.size() - (text.find_last_of(".,") + 1);
}

class CsvWalk {
 public:
  CsvWalk(Sheet& sheet, Splitter splitter) : sheet_(sheet), records_(std::move(splitter)) {}

  Result<void> run(const RowVisitor& visit) {
    while (records_.next()) {
      const Result<bool> is_data = sort_record();
      if (!is_data) {
        return error_of(is_data);
      }
      if (!*is_data) {
        continue;
      }
      if (Result<void> done = fill_row().and_then([&] { return visit(row_); }); !done) {
        return done;
      }
    }
    return {};
  }

 private:
  Result<void> take_header() {
    columns_.clear();
    for (const std::string_view name : records_.fields) {
      const Result<std::size_t> column = sheet_.column(name, records_.line);
      if (!column) {
        return error_of(column);
      }

      const Heading& heading = sheet_.headings[*column];
      if (heading.kind != Heading::Kind::kOther &&
          std::find(columns_.begin(), columns_.end(), *column) != columns_.end()) {
        return fail("{}:{}: the column {} is there twice; rename or remove one of them",
                    sheet_.file, records_.line, excerpt(name));
      }
      key_ = heading.is_key() ? columns_.size() : key_;
      columns_.push_back(*column);
    }

    named_ = columns_.size();
    while (records_.fields[named_ - 1].empty()) {
      --named_;
    }
    return {};
  }

  // False for a header, and for what is no part of the table.
  Result<bool> sort_record() {
    const std::vector<std::string_view>& fields = records_.fields;
    if (fields.size() > kMaxTraceColumns) {
      return fail("{}:{}: has more than {} columns, which is the limit; log fewer fields",
                  sheet_.file, records_.line, kMaxTraceColumns);
    }
    if (records_.open_quote && fields.back().find('\n') != std::string_view::npos) {
      return fail("{}:{}: a quotation mark is never closed; close it or remove it", sheet_.file,
                  records_.line);
    }

    if (columns_.empty() || key_ >= fields.size() || !is_number(fields[key_])) {
      if (score_header(fields, *sheet_.meanings).is_header()) {
        return take_header().map([] { return false; });
      }
      if (std::all_of(fields.begin(), fields.end(), [](auto text) { return text.empty(); })) {
        return false;
      }
      if (columns_.empty() || fields[0].starts_with('#') ||
          std::none_of(fields.begin(), fields.end(), is_number)) {
        sheet_.skipped_lines.push_back(records_.line);
        return false;
      }
    }

    // A crash can stop the file within its last number, which then reads as another number.
    const bool cut = records_.unended && (records_.open_quote || fields.size() < named_ ||
                                          tail_size(fields.back()) < last_tail_);
    last_tail_ = tail_size(fields.back());
    if (cut) {
      sheet_.skipped_lines.push_back(records_.line);
    }
    return !cut;
  }

  Result<void> fill_row() {
    row_.line = records_.line;
    row_.is_short = records_.fields.size() < named_;
    row_.cells.clear();
    for (std::size_t index = 0; index < records_.fields.size(); ++index) {
      std::string_view text = records_.fields[index];
      // An apostrophe first is how a spreadsheet is told that text is not a formula.
      text.remove_prefix(text.starts_with('\'') ? 1 : 0);
      if (text.empty()) {
        continue;
      }

      if (index >= columns_.size()) {
        return fail(
            "{}:{}: has {} cells where the header has {}, as when numbers hold commas that also "
            "separate the columns; write numbers with a point and no thousands separator, or "
            "separate columns with semicolons",
            sheet_.file, records_.line, records_.fields.size(), columns_.size());
      }
      row_.cells.push_back({columns_[index], text});
    }
    return {};
  }

  Sheet& sheet_;
  Splitter records_;
  std::vector<std::size_t> columns_;  // of the sheet, for each field under the latest header
  std::size_t named_ = 0;             // fields, without the nameless ones at the end
  std::size_t key_ = 0;               // the field that holds the tick or the time
  std::size_t last_tail_ = 0;
  Row row_;
};

}  // namespace

Result<void> visit_csv_rows(Sheet& sheet, const RowVisitor& visit) {
  Result<Splitter> header = find_header(sheet);
  if (!header) {
    return error_of(header);
  }
  return CsvWalk(sheet, std::move(*header)).run(visit);
}

}  // namespace surefoot::tracing
