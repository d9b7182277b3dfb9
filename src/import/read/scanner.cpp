#include "import/read/scanner.hpp"

#include <algorithm>
#include <charconv>

#include "import/read/limits.hpp"
#include "import/read/text.hpp"

namespace surefoot {
namespace {

// What a web page or a word processor leaves in pasted text.
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

// The bytes of the space that starts `text`, or 0.
std::size_t space_size(std::string_view text) {
  if (text.starts_with(kNoBreakSpace)) {
    return kNoBreakSpace.size();
  }
  return text.starts_with(' ') || text.starts_with('\t') || text.starts_with('\f') ? 1 : 0;
}

// The bytes of the backslash and line ending that start `text`, or 0.
std::size_t continuation_size(std::string_view text) {
  if (!text.starts_with('\\')) {
    return 0;
  }
  const std::size_t end = text.find_first_not_of(" \t", 1);
  return end != std::string_view::npos && text[end] == '\n' ? end + 1 : 0;
}

bool is_brace(char letter) {
  return letter == '{' || letter == '}';
}

bool ends_word(std::string_view text) {
  return text.empty() || text[0] == '\n' || is_brace(text[0]) || space_size(text) > 0 ||
         continuation_size(text) > 0;
}

template <typename Number>
std::optional<Number> parse(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) {
    text.remove_prefix(1);
  }

  Number number = 0;
  const char* end = text.data() + text.size();
  const std::from_chars_result parsed = std::from_chars(text.data(), end, number);
  return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(number) : std::nullopt;
}

// Whether the comma could be a thousands separator, as in "1,250".
bool may_be_thousands(std::string_view text, std::size_t comma) {
  const std::size_t first = text.find_first_not_of("+-");
  return text[first] != '0' && comma > first && comma - first <= 3 && text.size() - comma == 4;
}

}  // namespace

void Scanner::skip_spaces() {
  while (true) {
    if (const std::size_t space = space_size(rest_)) {
      rest_.remove_prefix(space);
    } else if (const std::size_t continuation = continuation_size(rest_)) {
      rest_.remove_prefix(continuation);
      ++line_;
    } else {
      return;
    }
  }
}

// A backslash does not continue a comment: one may end with the path of a Windows folder.
void Scanner::skip_comment() {
  if (rest_.starts_with('#')) {
    rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
  }
}

void Scanner::skip_line() {
  while (!word().empty()) {
  }
}

void Scanner::skip_to_word() {
  while (true) {
    skip_spaces();
    skip_comment();
    if (!rest_.starts_with('\n')) {
      return;
    }
    rest_.remove_prefix(1);
    ++line_;
  }
}

std::string_view Scanner::word() {
  skip_spaces();
  skip_comment();

  std::size_t size = 0;
  while (!ends_word(rest_.substr(size))) {
    ++size;
  }
  if (size == 0 && !rest_.empty() && is_brace(rest_[0])) {
    size = 1;
  }

  const std::string_view found = rest_.substr(0, size);
  rest_.remove_prefix(size);
  if (size > 0) {
    word_line_ = line_;
  }
  return found;
}

std::string_view Scanner::any_word() {
  skip_to_word();
  return word();
}

std::string_view Scanner::name() {
  skip_spaces();
  const std::string_view found = rest_.substr(0, rest_.find_first_of("\n{"));
  rest_.remove_prefix(found.size());
  return found.substr(0, found.find_last_not_of(" \t") + 1);
}

bool Scanner::take(std::string_view expected) {
  skip_to_word();
  if (!equal_ignoring_case(rest_.substr(0, expected.size()), expected)) {
    return false;
  }

  const std::string_view after = rest_.substr(expected.size());
  const bool stands_alone = expected == ":" || is_brace(expected[0]);
  if (!stands_alone && !ends_word(after) && after[0] != ':') {
    return false;
  }
  rest_ = after;
  word_line_ = line_;
  return true;
}

Result<double> Scanner::number(std::string_view text) {
  std::optional<double> value;
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) {
    value = parse<double>(text);
    saw_decimal_point_ = saw_decimal_point_ || text.find('.') != std::string_view::npos;
  } else if (saw_decimal_point_ && !saw_decimal_comma_ && may_be_thousands(text, comma)) {
    return fail(
        "{}: the comma in {} may mark decimals or thousands; write numbers with a decimal "
        "point and no separators",
        place(), excerpt(text));
  } else {
    // Exporters that print in the user's locale write decimal commas.
    std::string pointed(text);
    pointed[comma] = '.';
    value = comma + 1 < text.size() ? parse<double>(pointed) : std::nullopt;
    saw_decimal_comma_ = true;
  }

  if (!value) {
    return fail("{}: {} is not a number; write numbers like -1234.5, with spaces between them",
                place(), excerpt(text));
  }
  if (!is_usable(*value)) {
    return fail("{}: {} is not a finite number within {:g}; mend it, or export the file again",
                place(), excerpt(text), kMaxMagnitude);
  }
  return *value;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse<std::int64_t>(text);
}

}  // namespace surefoot
