// Each subcommand's options, as typed, and the function that runs it and returns its exit status.
#pragma once

#include <optional>
#include <string>

namespace surefoot {

inline constexpr int kExitFine = 0;
inline constexpr int kExitCheckFailed = 1;
inline constexpr int kExitBadInput = 2;

struct InspectOptions {
  std::string file;
  std::string assets;
  std::optional<std::string> clip;
  std::optional<double> at;
  bool json = false;
};

int run_inspect(const InspectOptions& options);

}  // namespace surefoot
