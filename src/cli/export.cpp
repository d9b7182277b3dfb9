#include "capture/export.hpp"

#include <cstdio>
#include <fstream>

#include "capture/output_file.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"

namespace surefoot {
namespace {

bool holds_capture(const std::string& file) {
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(file, unknown)) {
    return false;
  }

  std::string start(8, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return looks_like_capture(start);
}

Result<void> export_rows(CaptureReader& capture, const ExportOptions& options,
                         const RowSink& sink) {
  std::size_t rows = 0;
  const RowSink counted = [&](std::string_view row) {
    ++rows;
    sink(row);
  };

  Result<void> done =
      options.ticks ? export_ticks(capture, counted) : export_frames(capture, counted);
  report_warnings(capture.warnings());
  if (done && rows == 1) {
    report_warnings(
        {capture.name() + (options.ticks ? ": it holds no ticks; record for longer"
                                         : ": it holds no frames, which only a client that "
                                           "displays the match records; try --ticks")});
  }
  return done;
}

Result<void> export_to_file(CaptureReader& capture, const ExportOptions& options) {
  if (holds_capture(*options.output)) {
    return fail("-o {}: that file is a capture; give another name", *options.output);
  }

  const auto file = OutputFile::create(*options.output, OutputFile::Unfinished::kRemove);
  if (!file) {
    return error_of(file);
  }
  return export_rows(capture, options, [&](std::string_view row) { (*file)->write(row); })
      .and_then([&] { return (*file)->commit(); });
}

Result<void> export_to_output(CaptureReader& capture, const ExportOptions& options) {
  Result<void> done = export_rows(capture, options, [](std::string_view row) {
    std::fwrite(row.data(), 1, row.size(), stdout);
  });
  if (done && std::ferror(stdout) != 0) {
    return fail("standard output: cannot be written; check that its disk has room");
  }
  return done;
}

}  // namespace

int run_export(const ExportOptions& options) {
  if (options.ticks == options.frames) {
    return report_error("export: give one of --ticks and --frames");
  }

  const Result<void> done = CaptureReader::open(options.file).and_then([&](CaptureReader capture) {
    return options.output ? export_to_file(capture, options) : export_to_output(capture, options);
  });
  return done ? kExitFine : report_error(done.error());
}

}  // namespace surefoot
