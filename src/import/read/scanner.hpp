#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "import/result.hpp"

namespace surefoot {

// Reads the words and numbers of a BVH or OBJ file, and knows which line it is on. A brace is a
// word by itself, a word that starts with "#" starts a comment, and a backslash at the end of a
// line joins it to the next.
class Scanner {
 public:
  // `text` is as decode_text leaves it, and outlives the scanner.
  Scanner(std::string_view text, std::string file) : rest_(text), file_(std::move(file)) {}

  // The next word on this line, or nothing at its end.
  std::string_view word();
  // The next word on any line, or nothing at the end of the file.
  std::string_view any_word();
  // The rest of this line up to an opening brace, with any spaces inside it.
  std::string_view name();
  // Passes the next word on any line if it is `expected`, in any letter case. A colon ends it.
  bool take(std::string_view expected);
  void skip_line();

  // A word just read as a number within kMaxMagnitude, with a decimal point or comma.
  Result<double> number(std::string_view text);

  // "file:line" of the last word.
  std::string place() const { return fmt::format("{}:{}", file_, word_line_); }
  std::size_t line() const { return word_line_; }
  const std::string& file() const { return file_; }

 private:
  void skip_spaces();
  void skip_comment();
  void skip_to_word();

  std::string_view rest_;
  std::string file_;
  std::size_t line_ = 1;
  std::size_t word_line_ = 1;
  bool saw_decimal_point_ = false;
  bool saw_decimal_comma_ = false;
};

std::optional<std::int64_t> parse_integer(std::string_view text);

}  // namespace surefoot
