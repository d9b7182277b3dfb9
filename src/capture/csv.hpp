// Writes rows of CSV that a spreadsheet opens safely.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "evidence/events.hpp"

namespace surefoot {

// The shortest text that tells this value from every other that its field can hold.
std::string exact_text(double value);

class CsvRow {
 public:
  // Text of our own, which needs no guard.
  void word(std::string_view text);
  // A name from a user's file. An apostrophe goes before it if a spreadsheet could take it for a
  // formula, a number or a truth value.
  void name(std::string_view text);
  void exact(double value) { word(exact_text(value)); }
  // To six decimals.
  void rounded(double value);
  void blanks(std::size_t count) { text_.append(count, ','); }

  // The three columns `stem` + "x", "y" and "z", and their values.
  void axes(std::string_view stem);
  void point(Position origin, Vec3 offset);

  // The row with its line end. The next cell starts a new one.
  std::string finish();

 private:
  std::string text_;  // each cell and a comma
};

inline constexpr std::array<const char*, kLegCount> kSideNames{"left", "right"};

}  // namespace surefoot
