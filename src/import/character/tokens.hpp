// The words, numbers and signs of an expression.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "import/result.hpp"

namespace surefoot::character_file {

struct Token {
  enum class Kind : std::uint8_t { kWord, kNumber, kSign, kEnd };

  Kind kind = Kind::kEnd;
  std::string_view text;
  float number = 0;
};

// The last is a kEnd. They refer to `text`.
Result<std::vector<Token>> tokenise(std::string_view text);

// Letters, digits and underscores, with no digit first.
bool is_word(std::string_view text);

}  // namespace surefoot::character_file
