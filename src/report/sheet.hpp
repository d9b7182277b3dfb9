// Columns of numbers, packed small. viewer/src/report/sheet.ts reads them.
#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot::report {

inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

// Steps that values are rounded to.
inline constexpr double kExact = 0;  // every bit is kept
inline constexpr double kWhole = 1;
inline constexpr double kTimeStep = 1.0 / 14400;  // seconds; it divides the usual ticks and frames
inline constexpr double kLengthStep = 1.0 / 4096;
inline constexpr double kFineStep = 0.001;
inline constexpr double kCoarseStep = 0.01;

// Named columns, which are as long as each other unless their writer says otherwise.
class Sheet {
 public:
  void add(std::string_view name, std::span<const double> values, double step);

  // A column of `read(row)` for each of `rows`.
  template <typename Rows, typename Read>
  void add(std::string_view name, const Rows& rows, double step, const Read& read) {
    std::vector<double> values;
    values.reserve(rows.size());
    for (const auto& row : rows) {
      values.push_back(static_cast<double>(read(row)));
    }
    add(name, values, step);
  }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

// A range of a pack's bytes. It is empty for a sheet that does not exist.
struct SheetPlace {
  std::size_t offset = 0;
  std::size_t size = 0;
};

// Each sheet is deflated by itself, so that the page inflates only those that it shows.
class Pack {
 public:
  SheetPlace add(const Sheet& sheet);

  // The sheets, then the deflated manifest, then that one's size in four little-endian bytes.
  std::string finish(std::string_view manifest);

 private:
  SheetPlace deflate(std::string_view bytes);

  std::string bytes_;
};

}  // namespace surefoot::report
