#pragma once

#include <cstdint>
#include <vector>

namespace surefoot {

// The spread of a quantity that is never negative, in memory that does not grow with the count.
class Tally {
 public:
  void add(float value);

  std::uint64_t count() const { return count_; }
  // Each is 0 with no values.
  double mean() const { return count_ > 0 ? sum_ / static_cast<double>(count_) : 0; }
  double max() const { return max_; }
  // The value that `share` of them do not pass, rounded up by less than 1%.
  double percentile(double share) const;

 private:
  std::vector<std::uint64_t> buckets_;
  std::uint64_t count_ = 0;
  double sum_ = 0;
  float max_ = 0;
};

}  // namespace surefoot
