// Diagnoses the whole of a run, and packs the part of it that is within a window.
#pragma once

#include <filesystem>
#include <span>

#include "capture/reader.hpp"
#include "diagnose/traces/traces.hpp"
#include "report/model.hpp"

namespace surefoot::report {

// It adds to the report's rigs and pack. The report's `run_count` runs share one allowance of
// poses.
Result<Run> run_of_captures(std::span<CaptureReader> captures, Window window, std::size_t run_count,
                            Report& report, Warnings& warnings);

Result<Run> run_of_traces(std::span<const std::filesystem::path> files, const TraceOptions& options,
                          Window window, Pack& pack, Warnings& warnings);

// The part of `window` that a run of this length fills. The message for none names `file`.
Result<Window> shown_span(Window window, double seconds, const std::string& file);

}  // namespace surefoot::report
