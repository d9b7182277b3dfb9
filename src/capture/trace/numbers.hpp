// What one cell of a trace holds.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace surefoot::tracing {

double power_of_ten(int exponent);

// Without the spaces, no-break spaces and stray byte-order marks at either end.
std::string_view trimmed(std::string_view text);

// What two spellings of one word share, whatever their case, their width or a final full stop.
std::string word_key(std::string_view word);

// A number as it was written, with or without separators between its thousands.
class Numeral {
 public:
  // False if `text` is no number when `decimal_mark` is '.' or ',' as given.
  bool scan(std::string_view text, char decimal_mark);

  double value() const;

  int decimals = 0;     // after the exponent is applied, so 1.5e-3 has 4
  int digits = 0;       // significant ones
  bool padded = false;  // its decimals end in a zero, so the format is one of fixed width

 private:
  bool scan_whole_part(std::string_view& text, char decimal_mark);
  bool scan_exponent(std::string_view text);
  bool put(char character);

  // Room for every digit that a double can be printed with in earnest.
  std::array<char, 96> plain_;
  std::size_t size_ = 0;
};

// The value of a word that stands for one: "true", "n/a", "NaN".
std::optional<double> value_of_word(std::string_view text);

}  // namespace surefoot::tracing
