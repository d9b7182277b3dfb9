#include <algorithm>

#include "diagnose/traces/episode.hpp"
#include "report/runs.hpp"
#include "report/traces/track.hpp"

namespace surefoot::report {
namespace {

using Traces = std::vector<tracing::Track>;

// With no ticks the cursor steps by the authority's rows, within these rates.
constexpr double kLeastStepRate = 10;
constexpr double kMostStepRate = 1000;

tracing::ClockFit clock_of(const tracing::Track& trace, const Traces& traces,
                           const Diagnosis& diagnosis) {
  if (trace.by_tick() || same_peer(trace, traces.front())) {
    return {};
  }

  const tracing::Track* server = counterpart(traces, trace);
  if (server != nullptr && server->move.size() > 1 && trace.move.size() > 1) {
    if (const auto fit = fit_clock(server->move, trace.move)) {
      return *fit;
    }
  }
  for (const ClockOffset& offset : diagnosis.clock_offsets) {
    if (offset.peer == trace.table.peer) {
      return {{offset.seconds}};
    }
  }
  // Nothing relates the clocks, as the diagnosis says, so the two start together.
  return {{traces.front().seconds.front() - trace.seconds.front()}};
}

// On the authority's clock.
Window extent_of(const Traces& traces) {
  Window extent{traces.front().seconds.front(), traces.front().seconds.back()};
  for (const tracing::Track& trace : traces) {
    if (same_peer(trace, traces.front())) {
      extent = {std::min(extent.from, trace.seconds.front()),
                std::max(extent.to, trace.seconds.back())};
    }
  }
  return extent;
}

std::size_t index_of(std::vector<std::string>& names, const std::string& name) {
  const auto index =
      static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
  if (index == names.size()) {
    names.push_back(name);
  }
  return index;
}

void add_tracks(const Traces& traces, double zero, Run& run, Pack& pack) {
  bool has_origin = false;
  for (const tracing::Track& trace : traces) {
    if (run.peers.empty() || !same_peer(trace, *(&trace - 1))) {
      run.peers.push_back({trace.table.peer});
    }
    const bool is_client = run.peers.size() > 1;
    const PlacedTrace placed{&trace, is_client ? counterpart(traces, trace) : nullptr,
                             clock_of(trace, traces, run.diagnosis), zero, run.span};
    const tracing::Track& named = placed.authority != nullptr ? *placed.authority : trace;

    Track track{.peer = run.peers.size() - 1,
                .character = index_of(run.characters, named.table.character),
                .owned = is_client && !trace.is_remote()};
    add_series(placed, track, pack);
    add_ledger(placed, track, pack);
    run.tracks.push_back(std::move(track));

    const tracing::Path path = trace.move.size() > 0 ? trace.move : trace.path(Stage::kInterp);
    if (!has_origin && path.size() > 0) {
      run.origin = upright(path.points.front(), trace.up);
      has_origin = true;
    }
  }
}

}  // namespace

Result<Run> run_of_traces(std::span<const std::filesystem::path> files, const TraceOptions& options,
                          Window window, Pack& pack, Warnings& warnings) {
  Result<std::vector<TraceTable>> tables = read_traces(files, options.read, warnings);
  Result<Diagnosis> diagnosis = tables ? diagnose_traces(*tables, options) : error_of(tables);
  if (!diagnosis) {
    return error_of(diagnosis);
  }
  std::vector<std::string> notes;  // the diagnosis has them already
  const Result<Traces> traces = tracing::make_tracks(std::move(*tables), options, notes);
  if (!traces) {
    return error_of(traces);
  }

  const tracing::Track& lead = traces->front();
  const Window extent = extent_of(*traces);
  const Result<Window> span = shown_span(window, extent.to - extent.from, lead.table.file);
  if (!span) {
    return error_of(span);
  }

  Run run{
      .span = *span,
      .tick_rate = lead.by_tick() ? 1 / lead.tick_seconds
                                  : std::clamp(1 / lead.interval, kLeastStepRate, kMostStepRate),
      .first_tick = moment_at(lead, extent.from).tick,
      .first_clock = extent.from,
      .diagnosis = std::move(*diagnosis),
      .notes = {
          "A trace has no level and no skeleton, so a pin stands for the root, over a "
          "plain floor. Lengths are in metres, and times count from the authority's first row."}};
  for (const Incident& incident : run.diagnosis.incidents) {
    run.incident_times.push_back(incident.first.seconds.value_or(kMissing) - extent.from);
  }
  add_tracks(*traces, extent.from, run, pack);
  return run;
}

}  // namespace surefoot::report
