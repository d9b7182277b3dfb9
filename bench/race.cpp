#include "race.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>
#include <limits>

namespace surefoot::bench {
namespace {

// Each benchmark is named by the index of its contender.
class LeastTimes final : public benchmark::BenchmarkReporter {
 public:
  explicit LeastTimes(std::size_t count)
      : microseconds(count, std::numeric_limits<double>::infinity()) {}

  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      double& least = microseconds[std::stoul(run.run_name.function_name)];
      least = std::min(least, run.GetAdjustedRealTime());
    }
  }

  std::vector<double> microseconds;
};

}  // namespace

double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

Result<std::vector<double>> race(const std::vector<Contender>& contenders, int repetitions) {
  std::string error;
  const auto repeat = [&](benchmark::State& state, std::size_t index) {
    while (state.KeepRunning()) {
      const Result<double> seconds = contenders[index]();
      state.SetIterationTime(seconds.value_or(0));
      if (!seconds && error.empty()) {
        error = seconds.error();
      }
    }
  };

  for (int repetition = 0; repetition < repetitions; ++repetition) {
    for (std::size_t index = 0; index < contenders.size(); ++index) {
      benchmark::RegisterBenchmark(std::to_string(index).c_str(), repeat, index)
          ->Iterations(1)
          ->UseManualTime()
          ->Unit(benchmark::kMicrosecond);
    }
  }

  LeastTimes least(contenders.size());
  benchmark::RunSpecifiedBenchmarks(&least, "all");
  benchmark::ClearRegisteredBenchmarks();
  if (!error.empty()) {
    return tl::unexpected(error);
  }
  return least.microseconds;
}

}  // namespace surefoot::bench
