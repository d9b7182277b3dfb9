// One self-contained page about one or more runs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "diagnose/traces/traces.hpp"

namespace surefoot {

struct ReportOptions {
  std::vector<std::string> files;  // captures, traces, or folders of them
  // Seconds from the start of each run.
  std::optional<double> from;
  std::optional<double> to;
  TraceOptions traces;
};

struct ReportedRun {
  std::string name;
  double from = 0;
  double to = 0;
  Stage stage = Stage::kNone;
};

struct WrittenReport {
  std::vector<ReportedRun> runs;
  std::size_t bytes = 0;
};

// A file that has the name already is replaced only by a whole report.
Result<WrittenReport> write_report(const ReportOptions& options, const std::filesystem::path& file,
                                   Warnings& warnings);

}  // namespace surefoot
