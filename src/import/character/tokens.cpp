#include "import/character/tokens.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace surefoot::character_file {
namespace {

// The most that evaluating keeps.
constexpr float kLargestNumber = 1e9F;

// What programmers bring from other languages. A longer sign comes before its prefix.
struct ForeignSign {
  std::string_view sign;
  std::string_view mend;
};
constexpr std::string_view kNoEquality =
    "values are seldom exactly equal, so compare with < or >, or write \"x\" or \"not x\"";
constexpr std::array<ForeignSign, 9> kForeignSigns{{{"&&", "write \"and\""},
                                                    {"&", "write \"and\""},
                                                    {"||", "write \"or\""},
                                                    {"|", "write \"or\""},
                                                    {"==", kNoEquality},
                                                    {"!=", kNoEquality},
                                                    {"=>", "write \">=\""},
                                                    {"=", kNoEquality},
                                                    {"!", "write \"not\""}}};

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool is_in_word(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
         is_digit(letter);
}

std::size_t end_of_word(std::string_view text, std::size_t from) {
  while (from < text.size() && is_in_word(text[from])) {
    ++from;
  }
  return from;
}

Result<Token> read_number(std::string_view text) {
  float number = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
  const auto size = static_cast<std::size_t>(end - text.data());
  const std::string_view typed = text.substr(0, end_of_word(text, std::max<std::size_t>(size, 1)));

  if (typed.size() != size) {
    return fail("\"{}\" is not a number; write one like 0.5, with no unit", typed);
  }
  if (problem != std::errc() || number > kLargestNumber) {
    return fail("{} is out of range; keep numbers between 1e-9 and 1e9 in size", typed);
  }
  return Token{Token::Kind::kNumber, typed, number};
}

Result<Token> read_sign(std::string_view text) {
  if (text.starts_with("<=") || text.starts_with(">=")) {
    return Token{Token::Kind::kSign, text.substr(0, 2)};
  }
  if (std::string_view("+-*/<>(),").find(text.front()) != std::string_view::npos) {
    return Token{Token::Kind::kSign, text.substr(0, 1)};
  }

  for (const ForeignSign& foreign : kForeignSigns) {
    if (text.starts_with(foreign.sign)) {
      return fail("there is no \"{}\"; {}", foreign.sign, foreign.mend);
    }
  }
  return fail("cannot read \"{}\"; use names with no quotes, numbers and + - * / < <= > >= ( )",
              text.substr(0, text.find(' ')));
}

Result<Token> read_token(std::string_view text) {
  if (is_digit(text.front()) || text.front() == '.') {
    return read_number(text);
  }
  if (is_in_word(text.front())) {
    return Token{Token::Kind::kWord, text.substr(0, end_of_word(text, 0))};
  }
  return read_sign(text);
}

}  // namespace

Result<std::vector<Token>> tokenise(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";

  std::vector<Token> tokens;
  for (std::size_t at = text.find_first_not_of(kSpace); at != std::string_view::npos;) {
    const Result<Token> token = read_token(text.substr(at));
    if (!token) {
      return error_of(token);
    }
    tokens.push_back(*token);
    at = text.find_first_not_of(kSpace, at + token->text.size());
  }
  tokens.emplace_back();
  return tokens;
}

bool is_word(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) && end_of_word(text, 0) == text.size();
}

}  // namespace surefoot::character_file
