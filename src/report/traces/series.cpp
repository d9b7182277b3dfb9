// The sheets that the 3D view, the timeline and the charts draw.
#include <algorithm>

#include "math/vector.hpp"
#include "report/traces/track.hpp"

namespace surefoot::report {
namespace {

using tracing::Path;
using tracing::Point;
using Indices = std::vector<std::size_t>;

// As many as the page can test for.
constexpr std::size_t kMaxTraceButtons = 30;

struct Footfall {
  double at = 0;
  double until = 0;
  std::array<double, 3> from{};
  std::array<double, 3> to{};
  double cm = 0;
  double yaw = 0;
};

Indices within_window(const PlacedTrace& placed, const std::vector<double>& seconds) {
  Indices indices;
  for (std::size_t index = 0; index < seconds.size(); ++index) {
    if (placed.window.holds(placed.at(seconds[index]))) {
      indices.push_back(index);
    }
  }
  return indices;
}

// `read(index)` for the rows that the path has a point for.
template <typename Read>
std::vector<double> by_row(const Path& path, const Indices& rows, const Read& read) {
  std::vector<double> values;
  for (const std::size_t row : rows) {
    const auto found = std::lower_bound(path.rows.begin(), path.rows.end(), row);
    const bool logged = found != path.rows.end() && *found == row;
    values.push_back(logged ? read(static_cast<std::size_t>(found - path.rows.begin())) : kMissing);
  }
  return values;
}

double error_cm(const PlacedTrace& placed, const Path& path, std::size_t index) {
  const double time = placed.clock.to_server(path.seconds[index]);
  const Path* server = placed.authority != nullptr ? &placed.authority->move : nullptr;
  return server != nullptr && server->size() > 1 && server->covers(time)
             ? 100 * length(path.points[index] - server->at(time))
             : kMissing;
}

// Columns of only 0 and 1 are taken as buttons, and the other numbers as the axes of a stick.
void add_inputs(const TraceTable& table, const Indices& rows, Sheet& sheet, Track& track) {
  std::vector<double> stick(rows.size());
  std::vector<double> buttons(rows.size());
  std::vector<std::string>& names = track.words["buttons"];
  bool logged = false;

  for (const TraceColumn& column : table.columns) {
    if (column.stage != "input" || column.is_text()) {
      continue;
    }
    logged = true;
    const bool is_button = std::all_of(column.cells.begin(), column.cells.end(), [](double cell) {
      return cell == 0 || cell == 1 || is_empty_cell(cell);
    });
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const double cell = column.cells[rows[index]];
      if (is_button && cell == 1 && names.size() < kMaxTraceButtons) {
        buttons[index] += 1U << names.size();
      } else if (!is_button && std::isfinite(cell)) {
        stick[index] = std::sqrt(stick[index] * stick[index] + cell * cell);
      }
    }
    if (is_button && names.size() < kMaxTraceButtons) {
      names.push_back(column.field);
    }
  }

  if (logged) {
    const double most = *std::max_element(stick.begin(), stick.end());
    sheet.add("stick", stick, kCoarseStep,
              [most](double each) { return most > 0 ? each / most : 0; });
    sheet.add("buttons", buttons, kWhole);
  }
}

Sheet tick_sheet(const PlacedTrace& placed, const Indices& rows, Track& track) {
  const tracing::Track& trace = *placed.trace;
  const Path& move = trace.move;
  const Path root = trace.path(Stage::kRoot, "v");
  const auto speed = [&](std::size_t index) {
    return index > 0 ? length(without(move.velocity(index - 1), trace.up)) : kMissing;
  };
  const auto root_speed = [&](std::size_t index) {
    return length(without(root.points[index], trace.up));
  };
  const auto error = [&](std::size_t index) { return error_cm(placed, move, index); };

  Sheet sheet;
  sheet.add("at", rows, kTimeStep, [&](std::size_t row) { return placed.at(trace.seconds[row]); });
  for (std::size_t axis = 0; axis < tracing::kAxisNames.size(); ++axis) {
    const auto coordinate = [&](std::size_t index) { return move.points[index][axis]; };
    sheet.add(tracing::kAxisNames[axis], by_row(move, rows, coordinate), kLengthStep);
  }
  sheet.add("speed", by_row(move, rows, speed), kCoarseStep);
  sheet.add("rootSpeed", by_row(root, rows, root_speed), kCoarseStep);

  const std::vector<double> errors = by_row(move, rows, error);
  sheet.add("error", errors, kCoarseStep);
  for (const double cm : errors) {
    raise_to(track.figures.max_error, cm);
  }

  if (const TraceColumn* state = trace.table.find("machine", "state")) {
    sheet.add("state", rows, kExact, [&](std::size_t row) { return state->cells[row]; });
  }
  add_inputs(trace.table, rows, sheet, track);
  return sheet;
}

void add_frames(const PlacedTrace& placed, Track& track, Pack& pack) {
  const tracing::Track& trace = *placed.trace;
  const bool displayed = trace.logs(Stage::kInterp);
  const Path path = displayed ? trace.path(Stage::kInterp) : trace.move;
  const Indices points = within_window(placed, path.seconds);
  if (points.empty()) {
    return;
  }

  Sheet sheet;
  for (const char* name : {"at", "clock"}) {
    sheet.add(name, points, kTimeStep, [&](std::size_t at) { return placed.at(path.seconds[at]); });
  }
  for (std::size_t axis = 0; axis < tracing::kAxisNames.size(); ++axis) {
    sheet.add(tracing::kAxisNames[axis], points, kLengthStep,
              [&](std::size_t at) { return upright(path.points[at], trace.up)[axis]; });
  }
  if (displayed) {
    sheet.add("error", points, kCoarseStep,
              [&](std::size_t at) { return error_cm(placed, path, at); });
  }
  track.frames = pack.add(sheet);
}

// Only for a foot whose plants are logged.
void find_footfalls(const PlacedTrace& placed, const std::string& side,
                    std::vector<Footfall>& footfalls) {
  const tracing::Track& trace = *placed.trace;
  const TraceColumn* planted = trace.table.find("ik", side + "_planted");
  if (planted == nullptr || planted->is_text()) {
    return;
  }

  const Path foot = trace.path(Stage::kIk, side + "_");
  bool was_down = false;
  for (const std::size_t index : within_window(placed, foot.seconds)) {
    const bool down = planted->cells[foot.rows[index]] >= 1;
    const double at = placed.at(foot.seconds[index]);
    const std::array<double, 3> place = upright(foot.points[index], trace.up);
    if (down && was_down) {
      footfalls.back().until = at;
      footfalls.back().to = place;
      footfalls.back().cm += 100 * length(foot.points[index] - foot.points[index - 1]);
    } else if (down) {
      const auto [x, y, z] = upright(index > 0 ? foot.velocity(index - 1) : Point{}, trace.up);
      footfalls.push_back(
          {at, at, place, place, 0, heading({static_cast<float>(x), 0, static_cast<float>(z)})});
    }
    was_down = down;
  }
}

void add_footfalls(const PlacedTrace& placed, Track& track, Pack& pack) {
  std::vector<Footfall> falls;
  find_footfalls(placed, "left", falls);
  find_footfalls(placed, "right", falls);
  if (falls.empty()) {
    return;
  }
  std::stable_sort(falls.begin(), falls.end(),
                   [](const Footfall& a, const Footfall& b) { return a.at < b.at; });

  track.figures.mean_slide = 0;
  for (const Footfall& fall : falls) {
    track.figures.mean_slide += fall.cm / static_cast<double>(falls.size());
    raise_to(track.figures.max_slide, fall.cm);
  }

  Sheet sheet;
  sheet.add("at", falls, kTimeStep, [](const Footfall& fall) { return fall.at; });
  sheet.add("until", falls, kTimeStep, [](const Footfall& fall) { return fall.until; });
  sheet.add("cm", falls, kCoarseStep, [](const Footfall& fall) { return fall.cm; });
  sheet.add("yaw", falls, kCoarseStep, [](const Footfall& fall) { return fall.yaw; });
  for (std::size_t axis = 0; axis < tracing::kAxisNames.size(); ++axis) {
    const std::string name(tracing::kAxisNames[axis]);
    sheet.add(name, falls, kLengthStep, [&](const Footfall& fall) { return fall.from[axis]; });
    sheet.add("to." + name, falls, kLengthStep,
              [&](const Footfall& fall) { return fall.to[axis]; });
  }
  track.plants = pack.add(sheet);
}

}  // namespace

std::array<double, 3> upright(Point point, std::size_t up) {
  return up == 2 ? std::array{point[0], point[2], -point[1]} : point.axes;
}

void add_series(const PlacedTrace& placed, Track& track, Pack& pack) {
  if (const Indices rows = within_window(placed, placed.trace->seconds); !rows.empty()) {
    track.ticks = pack.add(tick_sheet(placed, rows, track));
  }
  add_frames(placed, track, pack);
  add_footfalls(placed, track, pack);
}

}  // namespace surefoot::report
