#include "lab/faults/worn_traces.hpp"

#include <array>
#include <charconv>

#include "capture/export.hpp"
#include "diagnose/traces/traces.hpp"

namespace surefoot {
namespace {

struct Wear {
  int decimals = 0;
  double rows_lost = 0;  // the share, drawn for each row of each peer
};

std::string rounded_cell(std::string_view cell, int decimals) {
  double value = 0;
  const char* end = cell.data() + cell.size();
  const bool is_fraction = cell.find_first_of(".e") != std::string_view::npos &&
                           std::from_chars(cell.data(), end, value).ptr == end;
  return is_fraction ? fmt::format("{:.{}f}", value, decimals) : std::string(cell);
}

void append_rounded(std::string_view row, int decimals, std::string& text) {
  while (!row.empty()) {
    const std::size_t end = std::min(row.find_first_of(",\r\n"), row.size());
    text += rounded_cell(row.substr(0, end), decimals);
    text += row.substr(end, 1);
    row.remove_prefix(std::min(end + 1, row.size()));
  }
}

Result<TraceText> worn_trace(const std::string& capture, const Wear& wear, Random& random) {
  Result<CaptureReader> reader = CaptureReader::from_bytes(capture, "capture");
  if (!reader) {
    return error_of(reader);
  }

  TraceText trace{reader->header().peer + ".csv"};
  const Result<void> exported = export_ticks(*reader, [&](std::string_view row) {
    if (trace.bytes.empty() || !random.chance(wear.rows_lost)) {
      append_rounded(row, wear.decimals, trace.bytes);
    }
  });
  return exported.map([&] { return std::move(trace); });
}

}  // namespace

Result<Diagnosis> diagnose_worn_traces(const std::vector<std::string>& captures, Random& random) {
  constexpr std::array kRowsLost{0.1, 0.25, 0.5};
  Wear wear;
  wear.decimals = 3 + static_cast<int>(random.below(2));
  wear.rows_lost = kRowsLost[random.below(kRowsLost.size())];

  std::vector<TraceText> traces;
  for (const std::string& capture : captures) {
    Result<TraceText> trace = worn_trace(capture, wear, random);
    if (!trace) {
      return error_of(trace);
    }
    traces.push_back(std::move(*trace));
  }

  Warnings warnings;
  return diagnose_traces(std::span<const TraceText>(traces), {}, warnings);
}

}  // namespace surefoot
