#pragma once

#include <cstdint>

namespace surefoot {

// Seeded numbers that are the same with every compiler, as <random>'s distributions are not.
// Draw one a statement: compilers evaluate arguments in different orders.
class Random {
 public:
  // Streams of one seed are independent.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(seed) {
    state_ = bits() ^ stream;
    state_ = bits();
  }

  // SplitMix64.
  std::uint64_t bits() {
    state_ += 0x9E3779B97F4A7C15;
    std::uint64_t mixed = (state_ ^ (state_ >> 30U)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31U);
  }

  // In [0, 1).
  double unit() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
  float between(float low, float high) { return low + (high - low) * static_cast<float>(unit()); }
  bool chance(double probability) { return unit() < probability; }
  // In [0, count).
  std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>(bits() % count); }

 private:
  std::uint64_t state_;
};

}  // namespace surefoot
