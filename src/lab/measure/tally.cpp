#include "lab/measure/tally.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace surefoot {
namespace {

// A bucket is a float's exponent and the top seven bits of its fraction.
constexpr unsigned kDroppedBits = 16;
constexpr std::uint32_t kRoundUp = (1U << kDroppedBits) - 1;

}  // namespace

void Tally::add(float value) {
  // A NaN must spoil the figures, and not vanish from them.
  const float size = std::isnan(value) ? std::numeric_limits<float>::infinity() : std::abs(value);
  const std::size_t bucket = (std::bit_cast<std::uint32_t>(size) + kRoundUp) >> kDroppedBits;
  buckets_.resize(std::max(buckets_.size(), bucket + 1));

  ++buckets_[bucket];
  ++count_;
  sum_ += size;
  max_ = std::max(max_, size);
}

double Tally::percentile(double share) const {
  std::uint64_t seen = 0;
  for (std::uint32_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    seen += buckets_[bucket];
    if (static_cast<double>(seen) >= share * static_cast<double>(count_)) {
      return std::min(std::bit_cast<float>(bucket << kDroppedBits), max_);
    }
  }
  return 0;
}

}  // namespace surefoot
