// Sorts the files and folders that a user names into runs.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "capture/reader.hpp"

namespace surefoot::report {

// Those of one match. It has captures or traces, and not both.
struct RunFiles {
  std::string name;
  std::vector<std::filesystem::path> files;
  std::vector<CaptureReader> captures;  // one for each file, if they are captures
};

// By its first bytes, or by its name so that the capture reader can say what is wrong with it.
bool is_capture(const std::filesystem::path& file);

// A folder stands for its captures, or else those of its folders, or else its traces.
Result<std::vector<std::filesystem::path>> list_files(std::span<const std::string> names);

// The files listed are of one run unless that would give it a peer twice, or two modes; those of a
// folder stay together.
Result<std::vector<RunFiles>> find_runs(std::span<const std::string> names);

}  // namespace surefoot::report
