// A sheet is a run of columns. Each has its name's length, its name, its count of rows, a Coding,
// and what that coding says. Counts and tokens are varints, and doubles are little-endian.
#include "report/sheet.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <new>
#include <numbers>
#include <optional>

#include "math/scalar.hpp"

namespace surefoot::report {
namespace {

enum class Coding : std::uint8_t {
  kConstant,  // one double
  kDoubles,   // a double a row
  kDeltas,    // a step, then a token a row: multiples of the step, each guessed to equal the last
  kSlopes,    // the same, each guessed to go on as the last two did
};

// As a step, it stands for the bits of a float.
constexpr double kFloatBits = 0;
// Those of the integers in a state.
constexpr std::array kStateSteps{kWhole, kLengthStep, 2 * std::numbers::pi / 65536};
// The page's numbers are doubles, and must hold a token exactly.
constexpr double kMaxMultiple = 1e14;

using Multiples = std::vector<std::optional<std::int64_t>>;

void put_varint(std::string& bytes, std::uint64_t value) {
  for (; value >= 128; value >>= 7U) {
    bytes += static_cast<char>(value | 128U);
  }
  bytes += static_cast<char>(value);
}

void put_little_endian(std::string& bytes, std::uint64_t value, unsigned size) {
  for (unsigned byte = 0; byte < size; ++byte) {
    bytes += static_cast<char>(value >> (8 * byte));
  }
}

void put_double(std::string& bytes, double value) {
  put_little_endian(bytes, std::bit_cast<std::uint64_t>(value), sizeof value);
}

bool same_bits(double a, double b) {
  return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}

std::optional<std::int64_t> multiple_of(double value, double step) {
  if (step == kFloatBits) {
    const bool fits = std::abs(value) <= std::numeric_limits<float>::max();
    return fits ? std::optional(std::bit_cast<std::int32_t>(static_cast<float>(value)))
                : std::nullopt;
  }
  return std::abs(value / step) < kMaxMultiple ? std::optional(round_to_int(value / step))
                                               : std::nullopt;
}

double value_of(std::int64_t multiple, double step) {
  return step == kFloatBits ? std::bit_cast<float>(static_cast<std::int32_t>(multiple))
                            : static_cast<double>(multiple) * step;
}

bool is_exact_in(std::span<const double> values, double step) {
  return std::all_of(values.begin(), values.end(), [step](double value) {
    const std::optional<std::int64_t> multiple = multiple_of(value, step);
    return multiple ? same_bits(value_of(*multiple, step), value) : std::isnan(value);
  });
}

std::optional<double> exact_step(std::span<const double> values) {
  for (const double step : kStateSteps) {
    if (is_exact_in(values, step)) {
      return step;
    }
  }
  return is_exact_in(values, kFloatBits) ? std::optional(kFloatBits) : std::nullopt;
}

// Gives `take` 0 for a missing value, or else one more than the zigzag of the guess's error.
template <typename Take>
void list_tokens(const Multiples& multiples, Coding coding, const Take& take) {
  std::int64_t last = 0;
  std::int64_t slope = 0;
  for (const std::optional<std::int64_t>& multiple : multiples) {
    if (!multiple) {
      take(0);
      continue;
    }
    const std::int64_t error = *multiple - last - slope;
    take(static_cast<std::uint64_t>(error >= 0 ? 2 * error + 1 : -2 * error));
    slope = coding == Coding::kSlopes ? *multiple - last : 0;
    last = *multiple;
  }
}

std::uint64_t bits_in(const Multiples& multiples, Coding coding) {
  std::uint64_t bits = 0;
  list_tokens(multiples, coding, [&](std::uint64_t token) { bits += std::bit_width(token); });
  return bits;
}

void put_multiples(std::string& bytes, std::span<const double> values, double step) {
  Multiples multiples;
  multiples.reserve(values.size());
  for (const double value : values) {
    multiples.push_back(multiple_of(value, step));
  }

  if (std::adjacent_find(multiples.begin(), multiples.end(), std::not_equal_to()) ==
      multiples.end()) {
    const bool missing = multiples.empty() || !multiples.front();
    bytes += static_cast<char>(Coding::kConstant);
    put_double(bytes, missing ? kMissing : value_of(*multiples.front(), step));
    return;
  }

  const bool smooth = bits_in(multiples, Coding::kSlopes) < bits_in(multiples, Coding::kDeltas);
  const Coding coding = smooth ? Coding::kSlopes : Coding::kDeltas;
  bytes += static_cast<char>(coding);
  put_double(bytes, step);
  list_tokens(multiples, coding, [&](std::uint64_t token) { put_varint(bytes, token); });
}

}  // namespace

void Sheet::add(std::string_view name, std::span<const double> values, double step) {
  put_varint(bytes_, name.size());
  bytes_ += name;
  put_varint(bytes_, values.size());

  // An infinity that an engine logged is evidence, and no step can hold it.
  const bool can_round =
      step != kExact && std::all_of(values.begin(), values.end(), [step](double value) {
        return std::isnan(value) || multiple_of(value, step);
      });
  if (const std::optional<double> chosen = can_round ? step : exact_step(values)) {
    put_multiples(bytes_, values, *chosen);
    return;
  }
  bytes_ += static_cast<char>(Coding::kDoubles);
  for (const double value : values) {
    put_double(bytes_, value);
  }
}

SheetPlace Pack::deflate(std::string_view bytes) {
  // Higher levels search for repeats that such data lacks, at several times the cost.
  constexpr int kLevel = 4;

  const std::size_t offset = bytes_.size();
  uLongf size = compressBound(bytes.size());
  bytes_.resize(offset + size);
  if (compress2(reinterpret_cast<Bytef*>(&bytes_[offset]), &size,
                reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), kLevel) != Z_OK) {
    throw std::bad_alloc();  // with room for the bound, nothing else can go wrong
  }
  bytes_.resize(offset + size);
  return {offset, size};
}

SheetPlace Pack::add(const Sheet& sheet) {
  return deflate(sheet.bytes());
}

std::string Pack::finish(std::string_view manifest) {
  const std::size_t size = deflate(manifest).size;
  put_little_endian(bytes_, size, 4);
  return std::move(bytes_);
}

}  // namespace surefoot::report
