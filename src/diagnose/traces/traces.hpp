// Names the first stage that went wrong, from what any engine logged.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "capture/trace/read.hpp"
#include "diagnose/report.hpp"
#include "import/result.hpp"

namespace surefoot {

// Each is as typed on the command line, and is checked here. What is left out is inferred.
struct TraceOptions {
  TraceReadOptions read;            // --map, --decimal
  std::optional<double> tolerance;  // --tolerance, in the server's unit of length
  std::optional<double> tick_rate;  // --tick-rate, in Hz

  // Each holds for all peers, as in "cm", or for one, as in "client=cm".
  std::vector<std::string> units;   // --units: m, cm or mm
  std::vector<std::string> up;      // --up: y or z
  std::vector<std::string> angles;  // --angles: degrees or radians
};

Result<Diagnosis> diagnose_traces(std::span<const std::filesystem::path> files,
                                  const TraceOptions& options, Warnings& warnings);
Result<Diagnosis> diagnose_traces(std::span<const TraceText> texts, const TraceOptions& options,
                                  Warnings& warnings);
Result<Diagnosis> diagnose_traces(std::vector<TraceTable> tables, const TraceOptions& options);

}  // namespace surefoot
