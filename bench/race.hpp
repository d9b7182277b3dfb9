// Times pieces of work against each other.
#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "import/result.hpp"

namespace surefoot::bench {

// Does one repetition, and gives the seconds that each item of it took, or what went wrong.
using Contender = std::function<Result<double>()>;

// The least time of each, in microseconds, over repetitions that are interleaved so that all
// contenders meet the same noise.
Result<std::vector<double>> race(const std::vector<Contender>& contenders, int repetitions);

template <typename Work>
double seconds_taken(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace surefoot::bench
