#include "report/report.hpp"

#include <cmath>

#include "capture/output_file.hpp"
#include "report/inputs.hpp"
#include "report/page.hpp"
#include "report/runs.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;
using report::RunFiles;

// The page shows two at a time, and each of them takes a share of its size.
constexpr std::size_t kMaxRuns = 16;

Result<report::Window> window_of(const ReportOptions& options) {
  report::Window window;
  window.from = options.from.value_or(window.from);
  window.to = options.to.value_or(window.to);
  if (!std::isfinite(window.from) || window.from < 0) {
    return fail("--from {}: give the seconds from the start of the run, 0 or more", window.from);
  }
  if (std::isnan(window.to) || window.to <= window.from) {
    return fail("--to {}: give a time after the window's start, {} s", window.to, window.from);
  }
  return window;
}

Result<void> check_files(const std::vector<RunFiles>& runs, const fs::path& output) {
  if (runs.size() > kMaxRuns) {
    return fail("these files are of {} runs, and a report holds {}; name fewer", runs.size(),
                kMaxRuns);
  }
  if (output.extension() == ".sfcap") {
    return fail("-o {}: that is a capture's name; give one such as report.html", output.string());
  }

  for (const RunFiles& run : runs) {
    for (const fs::path& file : run.files) {
      if (std::error_code absent; fs::equivalent(file, output, absent)) {
        return fail(
            "-o {}: the report would replace a file that it is made from; give a name such "
            "as report.html",
            output.string());
      }
    }
  }
  return {};
}

Result<report::Report> make_report(std::vector<RunFiles>& runs, const ReportOptions& options,
                                   report::Window window, Warnings& warnings) {
  report::Report made;
  for (RunFiles& files : runs) {
    Result<report::Run> run =
        files.captures.empty()
            ? report::run_of_traces(files.files, options.traces, window, made.pack, warnings)
            : report::run_of_captures(files.captures, window, runs.size(), made, warnings);
    if (!run) {
      return error_of(run);
    }
    run->name = files.name;
    made.runs.push_back(std::move(*run));
  }
  return made;
}

}  // namespace

Result<report::Window> report::shown_span(Window window, double seconds, const std::string& file) {
  if (window.from >= seconds) {
    return fail("{}: it lasts {:.2f} s, so nothing is left after --from {}; give an earlier time",
                file, seconds, window.from);
  }
  return Window{window.from, std::min(window.to, seconds)};
}

Result<WrittenReport> write_report(const ReportOptions& options, const fs::path& file,
                                   Warnings& warnings) {
  const Result<report::Window> window = require_page().and_then([&] { return window_of(options); });
  if (!window) {
    return error_of(window);
  }
  Result<std::vector<RunFiles>> runs = report::find_runs(options.files);
  if (!runs) {
    return error_of(runs);
  }

  // A name that cannot be written is refused before the long part.
  const auto output = check_files(*runs, file).and_then([&] {
    return OutputFile::create(file, OutputFile::Unfinished::kRemove);
  });
  if (!output) {
    return error_of(output);
  }
  Result<report::Report> made = make_report(*runs, options, *window, warnings);
  if (!made) {
    return error_of(made);
  }

  WrittenReport written;
  for (const report::Run& run : made->runs) {
    written.runs.push_back({run.name, run.span.from, run.span.to, run.diagnosis.stage()});
  }
  const std::string html = page_html(PageMode::kReport, report::pack_report(std::move(*made)));
  written.bytes = html.size();
  (*output)->write(html);
  return (*output)->commit().map([&] { return written; });
}

}  // namespace surefoot
