// A table made ready to compare: in seconds and metres, and in the authority's axes.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "diagnose/traces/path.hpp"
#include "diagnose/traces/traces.hpp"

namespace surefoot::tracing {

inline constexpr std::array<std::string_view, 3> kAxisNames{"x", "y", "z"};

struct Track {
  TraceTable table;
  std::vector<double> seconds;  // of each row, on its own clock
  double tick_seconds = 0;      // 0 if it is compared by time
  double interval = 0;          // seconds, between most rows

  double unit = 1;  // metres in the unit that the authority's file uses
  std::size_t up = 1;
  bool is_turned = false;      // its axes were changed to the authority's
  std::optional<double> turn;  // a whole turn in its unit of yaw, if that was stated

  double tolerance = 0;  // metres, or the unit of a field that is no length
  bool is_tolerance_stated = false;

  Path move;

  bool by_tick() const { return tick_seconds > 0; }
  bool is_remote() const { return table.role == TraceRole::kRemote; }
  bool logs(Stage stage) const;

  // Of the fields `prefix` + "x", "y" and "z". An axis that is not logged stays at 0.
  Path path(Stage stage, std::string_view prefix = "") const;
  // The coarsest rounding of those fields.
  double rounding(Stage stage, std::string_view prefix = "") const;

  std::string shown_length(double metres) const;
  std::string shown_point(Point point) const;
};

// True if the column scales with the unit of length.
bool is_length(const TraceColumn& column);

// The authority's tracks come first. What was assumed goes in `notes`.
Result<std::vector<Track>> make_tracks(std::vector<TraceTable> tables, const TraceOptions& options,
                                       std::vector<std::string>& notes);

// Converts to metres and to the first peer's axes. A part of make_tracks.
Result<void> settle_space(std::vector<Track>& tracks, const TraceOptions& options,
                          std::vector<std::string>& notes);

// The authority's track of the same character, or null.
const Track* counterpart(const std::vector<Track>& tracks, const Track& track);

bool same_peer(const Track& a, const Track& b);

void note_once(std::vector<std::string>& notes, std::string note);

}  // namespace surefoot::tracing
