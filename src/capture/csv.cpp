#include "capture/csv.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace surefoot {
namespace {

// Whole numbers up to this are written in full, with no exponent.
constexpr double kLargestWhole = 1e15;
// Beyond this, the few digits that name a float would misplace a position by over 0.01 mm.
constexpr double kLargestShortened = 256;

bool is_letter(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_';
}

bool stays_text(std::string_view text) {
  std::string lower(text.substr(0, std::string_view("false ").size()));
  for (char& byte : lower) {
    byte = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
  }

  // The full-width forms of = + - @ and the digits all start with this byte.
  constexpr unsigned char kFullWidthLead = 0xEF;
  const auto first = static_cast<unsigned char>(text.front());
  return (is_letter(text.front()) || (first >= 0x80 && first != kFullWidthLead)) &&
         lower != "true" && lower != "false";
}

}  // namespace

std::string exact_text(double value) {
  if (std::abs(value) < kLargestWhole &&
      value == static_cast<double>(static_cast<std::int64_t>(value))) {
    return value == 0 && std::signbit(value)
               ? "-0"
               : fmt::format(FMT_COMPILE("{}"), static_cast<std::int64_t>(value));
  }
  const auto single = static_cast<float>(value);
  return single == value && std::abs(value) < kLargestShortened ? fmt::format("{}", single)
                                                                : fmt::format("{}", value);
}

void CsvRow::word(std::string_view text) {
  text_ += text;
  text_ += ',';
}

void CsvRow::name(std::string_view text) {
  std::string cell = text.empty() || stays_text(text) ? "" : "'";
  for (const char byte : text) {
    cell += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
    // Where lists are separated by semicolons, a spreadsheet starts a new cell at each.
    if (byte == '"' || byte == ';') {
      cell += byte == '"' ? '"' : '\'';
    }
  }
  word(cell.find_first_of("\",;") == std::string::npos ? cell : '"' + cell + '"');
}

void CsvRow::rounded(double value) {
  word(fmt::format("{:.6f}", value));
}

void CsvRow::axes(std::string_view stem) {
  for (const char axis : {'x', 'y', 'z'}) {
    word(std::string(stem) + axis);
  }
}

void CsvRow::point(Position origin, Vec3 offset) {
  constexpr double kUnits = kPositionUnitsPerMetre;
  rounded(origin.x / kUnits + offset.x);
  rounded(origin.y / kUnits + offset.y);
  rounded(origin.z / kUnits + offset.z);
}

std::string CsvRow::finish() {
  text_.back() = '\n';
  return std::exchange(text_, {});
}

}  // namespace surefoot
