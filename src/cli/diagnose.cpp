#include <algorithm>

#include "cli/commands.hpp"
#include "cli/diagnose_text.hpp"
#include "cli/output.hpp"
#include "diagnose/captures/diagnose_captures.hpp"
#include "diagnose/report_json.hpp"
#include "diagnose/slide/summary.hpp"
#include "diagnose/traces/traces.hpp"
#include "report/inputs.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

bool has_trace_options(const DiagnoseOptions& options) {
  return options.tolerance || options.tick_rate || !options.map.empty() ||
         !options.decimal.empty() || !options.units.empty() || !options.up.empty() ||
         !options.angles.empty();
}

Result<Diagnosis> from_captures(const std::vector<fs::path>& files, Warnings& warnings) {
  std::vector<CaptureReader> captures;
  for (const fs::path& file : files) {
    Result<CaptureReader> capture = CaptureReader::open(file);
    if (!capture) {
      return error_of(capture);
    }
    captures.push_back(std::move(*capture));
  }

  Result<Diagnosis> diagnosis = diagnose_captures(captures);
  if (!diagnosis) {
    return diagnosis;
  }
  for (CaptureReader& capture : captures) {
    if (const Result<void> traced = diagnose_slides(capture, *diagnosis); !traced) {
      return error_of(traced);
    }
    warnings.insert(warnings.end(), capture.warnings().begin(), capture.warnings().end());
  }
  return diagnosis;
}

Result<Diagnosis> diagnose(const DiagnoseOptions& options, Warnings& warnings) {
  const Result<std::vector<fs::path>> files = report::list_files(options.files);
  if (!files) {
    return error_of(files);
  }

  const auto capture = std::find_if(files->begin(), files->end(), report::is_capture);
  const auto other = std::find_if_not(files->begin(), files->end(), report::is_capture);
  if (capture == files->end()) {
    return diagnose_traces(*files, trace_options(options), warnings);
  }
  if (other != files->end()) {
    return fail(
        "{}: this is not a capture, but {} is, and the two cannot be compared; turn the capture "
        "into a trace with `surefoot export --ticks`",
        other->string(), capture->string());
  }

  if (has_trace_options(options)) {
    warnings.emplace_back(
        "captures describe themselves and are compared exactly, so the options for traces are "
        "ignored; leave them out");
  }
  return from_captures(*files, warnings);
}

}  // namespace

TraceOptions trace_options(const DiagnoseOptions& options) {
  return {.read = {options.map, options.decimal},
          .tolerance = options.tolerance,
          .tick_rate = options.tick_rate,
          .units = options.units,
          .up = options.up,
          .angles = options.angles};
}

int run_diagnose(const DiagnoseOptions& options) {
  Warnings warnings;
  const Result<Diagnosis> diagnosis = diagnose(options, warnings);
  report_warnings(warnings);
  if (!diagnosis) {
    return report_error(diagnosis.error());
  }

  if (options.json) {
    fmt::print("{}\n", diagnosis_json(*diagnosis));
  } else {
    print_diagnosis(*diagnosis);
  }
  return diagnosis->defects > 0 ? kExitCheckFailed : kExitFine;
}

}  // namespace surefoot
