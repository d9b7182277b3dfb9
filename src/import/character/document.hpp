// A TOML file as a plain tree that keeps the order and the line of everything in it.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "import/result.hpp"

namespace surefoot::character_file {

struct Node {
  enum class Kind : std::uint8_t { kTable, kList, kText, kNumber, kTruth, kDate };

  Kind kind = Kind::kTable;
  std::string key;  // in its table; an item of a list has the list's
  std::string_view file;
  std::uint32_t line = 1;

  std::string text;
  double number = 0;
  bool truth = false;
  std::vector<Node> children;  // in the file's order

  std::string place() const { return fmt::format("{}:{}", file, line); }
};

// Reading stops at the first mistake. It is thrown only within this folder, and bake_character
// returns it as an error.
struct Mistake : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <typename... Arguments>
[[noreturn]] void refuse(const Node& at, fmt::format_string<Arguments...> format,
                         Arguments&&... arguments) {
  throw Mistake(at.place() + ": " + fmt::format(format, std::forward<Arguments>(arguments)...));
}

// The tree refers to `file`, which must outlive it.
Node parse_document(std::string_view text, std::string_view file);

}  // namespace surefoot::character_file
