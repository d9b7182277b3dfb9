// The values in the table of stages. Traces never agree exactly, so the marks are the diagnosis's.
#include <cmath>

#include "diagnose/traces/pairing.hpp"
#include "report/ledger.hpp"
#include "report/traces/track.hpp"

namespace surefoot::report {
namespace {

// A millionth of a unit is finer than any tolerance that a trace can meet.
constexpr double kTraceStep = 1.0 / (1U << 20U);

using Marks = std::map<std::string, std::vector<double>>;

std::string name_of(const TraceColumn& column) {
  return column.stage + "." + column.field;
}

// For each field that both peers log, 1 on the client's rows where they differ.
Marks find_marks(const PlacedTrace& placed) {
  Marks marks;
  if (placed.authority == nullptr) {
    return marks;
  }

  const tracing::Track& trace = *placed.trace;
  tracing::Pairing pairing(*placed.authority, trace, placed.clock, placed.zero + placed.window.from,
                           placed.zero + placed.window.to);
  std::vector<std::string> notes;  // the diagnosis has them already
  const std::vector<tracing::Channel> channels = common_channels(pairing, notes);
  if (!trace.by_tick() && !pairing.spots.empty()) {
    pairing.learn_slack();
  }

  for (const tracing::Channel& channel : channels) {
    // With no ticks, a row does not say which packet it decoded.
    if (channel.stage == Stage::kCodec && !trace.by_tick()) {
      continue;
    }

    std::vector<double>& column = marks["differs:" + name_of(*channel.client)];
    for (const tracing::Spot& spot : pairing.spots) {
      // A faster client has rows between the spots, and each takes the last one's mark.
      column.resize(pairing.client_row(spot),
                    column.empty() || trace.by_tick() ? 0 : column.back());
      const std::optional<tracing::Gap> gap = pairing.gap(channel, spot);
      column.push_back(gap && gap->differs() ? 1 : 0);
    }
    column.resize(trace.seconds.size());
  }
  return marks;
}

}  // namespace

void add_ledger(const PlacedTrace& placed, Track& track, Pack& pack) {
  const tracing::Track& trace = *placed.trace;
  const Marks marks = find_marks(placed);

  std::vector<std::string> names;
  std::vector<const std::vector<double>*> columns;
  for (const TraceColumn& column : trace.table.columns) {
    names.push_back(name_of(column));
    columns.push_back(&column.cells);
    if (column.is_text()) {
      track.words[names.back()] = column.words;
    }
  }
  for (const auto& [name, column] : marks) {
    names.push_back(name);
    columns.push_back(&column);
  }

  LedgerWriter writer(std::move(names), kTraceStep, pack);
  std::vector<double> values(columns.size());
  for (std::size_t row = 0; row < trace.seconds.size(); ++row) {
    if (const double at = placed.at(trace.seconds[row]); placed.window.holds(at)) {
      for (std::size_t column = 0; column < columns.size(); ++column) {
        values[column] = (*columns[column])[row];
      }
      writer.add(at, values);
    }
  }
  track.ledgers = {{.blocks = writer.finish(), .per_frame = !trace.by_tick(), .marked = true}};
}

}  // namespace surefoot::report
