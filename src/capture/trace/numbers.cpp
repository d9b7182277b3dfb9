#include "capture/trace/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <initializer_list>

#include "capture/trace/table.hpp"
#include "import/read/text.hpp"

namespace surefoot::tracing {
namespace {

constexpr std::string_view kMinusSign = "\xE2\x88\x92";
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
constexpr std::string_view kNarrowSpace = "\xE2\x80\xAF";
constexpr std::string_view kCurlyApostrophe = "\xE2\x80\x99";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::array<std::string_view, 4> kBlanks{" ", "\t", kNoBreakSpace, kByteOrderMark};

// Past this, a number is an uninitialised float and its square would overflow a sum.
constexpr double kLargest = 1e30;
constexpr int kLargestExponent = 400;

bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

bool take(std::string_view& text, std::string_view start) {
  const bool found = text.starts_with(start);
  text.remove_prefix(found ? start.size() : 0);
  return found;
}

bool take_thousands_separator(std::string_view& text, char decimal_mark) {
  if (text[0] == decimal_mark) {
    return false;
  }
  return take(text, ",") || take(text, ".") || take(text, " ") || take(text, "'") ||
         take(text, kNoBreakSpace) || take(text, kNarrowSpace) || take(text, kCurlyApostrophe);
}

bool is_among(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::any_of(words.begin(), words.end(),
                     [&](std::string_view word) { return equal_ignoring_case(text, word); });
}

bool may_be_blank(char character) {
  return static_cast<signed char>(character) <= ' ';
}

}  // namespace

double power_of_ten(int exponent) {
  double power = 1;
  for (int count = std::abs(exponent); count > 0; --count) {
    power *= 10;
  }
  return exponent < 0 ? 1 / power : power;
}

std::string_view trimmed(std::string_view text) {
  std::size_t before = 0;
  while (!text.empty() && text.size() != before &&
         (may_be_blank(text.front()) || may_be_blank(text.back()))) {
    before = text.size();
    for (const std::string_view blank : kBlanks) {
      take(text, blank);
      text.remove_suffix(text.ends_with(blank) ? blank.size() : 0);
    }
  }
  return text;
}

std::string word_key(std::string_view word) {
  // U+FF01 to U+FF5E repeat ASCII at full width, as an East Asian keyboard types it.
  constexpr unsigned kFirstWide = 0xFF01;
  constexpr unsigned kLastWide = 0xFF5E;

  std::string narrow;
  for (std::size_t at = 0; at < word.size(); ++at) {
    const auto bits = [&](std::size_t next) {
      return static_cast<unsigned>(word[at + next] & 0x3F);
    };
    const bool may_be_wide = word[at] == '\xEF' && at + 2 < word.size();
    const unsigned code = may_be_wide ? 0xF000U | (bits(1) << 6U) | bits(2) : 0;
    const bool is_wide = code >= kFirstWide && code <= kLastWide;
    narrow += is_wide ? static_cast<char>('!' + (code - kFirstWide)) : word[at];
    at += is_wide ? 2 : 0;
  }

  if (narrow.ends_with('.')) {
    narrow.pop_back();
  }
  return lower_case(narrow);
}

bool Numeral::put(char character) {
  if (size_ == plain_.size()) {
    return false;
  }
  plain_[size_++] = character;
  return true;
}

bool Numeral::scan_whole_part(std::string_view& text, char decimal_mark) {
  const bool leading_zero = text.starts_with('0');
  bool grouped = false;
  int in_group = 0;
  while (!text.empty()) {
    if (is_digit(text[0])) {
      digits += digits > 0 || text[0] != '0' ? 1 : 0;
      ++in_group;
      if (!put(text[0])) {
        return false;
      }
      text.remove_prefix(1);
    } else if (take_thousands_separator(text, decimal_mark)) {
      if (leading_zero || in_group == 0 || in_group > 3 || (grouped && in_group != 3)) {
        return false;
      }
      grouped = true;
      in_group = 0;
    } else {
      break;
    }
  }
  return !grouped || in_group == 3;
}

bool Numeral::scan_exponent(std::string_view text) {
  if (!take(text, "e") && !take(text, "E")) {
    return false;
  }
  take(text, "+");

  int exponent = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), exponent);
  if (error != std::errc{} || end != text.data() + text.size() || exponent > kLargestExponent ||
      exponent < -kLargestExponent) {
    return false;
  }

  decimals -= exponent;
  return put('e') && std::all_of(text.begin(), text.end(), [&](char digit) { return put(digit); });
}

bool Numeral::scan(std::string_view text, char decimal_mark) {
  size_ = 0;
  decimals = 0;
  digits = 0;
  padded = false;

  if (take(text, "-") || take(text, kMinusSign)) {
    put('-');
  } else {
    take(text, "+");
  }

  const std::size_t sign_size = size_;
  if (!scan_whole_part(text, decimal_mark)) {
    return false;
  }
  const bool has_whole_part = size_ > sign_size;

  if (text.starts_with(decimal_mark) && put('.')) {
    for (text.remove_prefix(1); !text.empty() && is_digit(text[0]); text.remove_prefix(1)) {
      digits += digits > 0 || text[0] != '0' ? 1 : 0;
      ++decimals;
      // A lone ".0" is how many languages write any whole float.
      padded = text[0] == '0' && decimals > 1;
      if (!put(text[0])) {
        return false;
      }
    }
  }
  return (has_whole_part || decimals > 0) && (text.empty() || scan_exponent(text));
}

double Numeral::value() const {
  double number = 0;
  if (std::from_chars(plain_.data(), plain_.data() + size_, number).ec != std::errc{}) {
    return decimals > 0 ? 0 : kBrokenCell;
  }
  return std::abs(number) > kLargest ? kBrokenCell : number;
}

std::optional<double> value_of_word(std::string_view text) {
  // Spreadsheets translate true and false.
  if (is_among(text, {"true", "yes", "wahr", "vrai", "verdadero"})) {
    return 1;
  }
  if (is_among(text, {"false", "no", "falsch", "faux", "falso"})) {
    return 0;
  }
  if (is_among(text, {"", "-", "na", "n/a", "#n/a", "null", "<null>", "nil"})) {
    return kEmptyCell;
  }

  if (!take(text, "-")) {
    take(text, "+");
  }
  if (is_among(text, {"nan", "nan(ind)", "inf", "infinity", "1.#inf", "1.#ind", "1.#qnan"})) {
    return kBrokenCell;
  }
  return std::nullopt;
}

}  // namespace surefoot::tracing
