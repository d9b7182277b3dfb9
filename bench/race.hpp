// Times pieces of work against each other.
#pragma once

#include <functional>
#include <vector>

#include "import/result.hpp"

namespace surefoot::bench {

// Does one repetition, and gives the seconds that each item of it took, or what went wrong.
using Contender = std::function<Result<double>()>;

// The least time of each, in microseconds, over repetitions that are interleaved so that all
// contenders meet the same noise.
Result<std::vector<double>> race(const std::vector<Contender>& contenders, int repetitions);

// The processor time that this thread has used. On a busy machine, a wall clock would favour the
// faster contender, whose repetitions fit between interruptions.
double thread_seconds();

template <typename Work>
double seconds_taken(Work work) {
  const double start = thread_seconds();
  work();
  return thread_seconds() - start;
}

}  // namespace surefoot::bench
