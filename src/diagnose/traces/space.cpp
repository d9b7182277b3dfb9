// Works out each peer's unit of length and its axes.
#include <algorithm>
#include <numbers>

#include "diagnose/traces/track.hpp"
#include "import/read/text.hpp"

namespace surefoot::tracing {
namespace {

struct Choice {
  std::string_view word;
  double value;
};

constexpr std::array<Choice, 3> kUnits{{{"m", 1}, {"cm", 0.01}, {"mm", 0.001}}};
constexpr std::array<Choice, 3> kUpAxes{{{"x", 0}, {"y", 1}, {"z", 2}}};
constexpr std::array<Choice, 2> kTurns{{{"degrees", 360}, {"radians", 2 * std::numbers::pi}}};

// Characters on foot go slower than this in metres a second, and faster in centimetres.
constexpr double kFastestMetres = 30;
constexpr double kFastestCentimetres = 1500;

// Long enough that rounding and corrections do not pass for speed.
constexpr double kSpeedSpan = 0.25;

// Paths farther apart than this, in metres, are not the same path.
constexpr double kSamePathReach = 0.5;

using Peer = std::span<Track>;

// What an option such as --units says of `peer`.
Result<std::optional<double>> stated(std::string_view option, std::span<const std::string> given,
                                     std::span<const Choice> choices,
                                     const std::vector<Track>& tracks, const std::string& peer) {
  std::optional<double> for_all;
  std::optional<double> for_it;
  for (const std::string_view entry : given) {
    const std::size_t equals = entry.rfind('=');
    const auto choice = std::find_if(choices.begin(), choices.end(), [&](const Choice& known) {
      return equal_ignoring_case(known.word, entry.substr(equals + 1));
    });
    if (choice == choices.end()) {
      std::string words;
      for (const Choice& known : choices) {
        words += fmt::format("{}, ", known.word);
      }
      return fail("{} {}: is not a choice; give {}or one for a peer, as in client={}", option,
                  excerpt(entry), words, choices[1].word);
    }

    const auto names = [&](const std::string& name) {
      return equal_ignoring_case(name, entry.substr(0, equals));
    };
    if (equals == std::string_view::npos) {
      for_all = choice->value;
    } else if (names(peer)) {
      for_it = choice->value;
    } else if (std::none_of(tracks.begin(), tracks.end(),
                            [&](const Track& track) { return names(track.table.peer); })) {
      return fail("{} {}: no peer has that name; use a name such as {}", option, excerpt(entry),
                  excerpt(peer));
    }
  }
  return for_it ? for_it : for_all;
}

// Whatever the track has that shows where the character went.
Path travel_of(const Track& track) {
  Path path = track.path(Stage::kMove);
  path = path.size() > 1 ? path : track.path(Stage::kInterp);
  path = path.size() > 1 ? path : track.path(Stage::kIk, "left_");
  return path.size() > 1 ? path : track.path(Stage::kIk, "right_");
}

// A brisk speed for this peer in its own unit, or 0 if nothing moves.
double brisk_speed(Peer peer, Path (*path_of)(const Track&)) {
  std::vector<double> speeds;
  for (const Track& track : peer) {
    const Path path = path_of(track);
    for (std::size_t from = 0, to = 1; to < path.size(); ++to) {
      const double span = path.seconds[to] - path.seconds[from];
      if (span >= kSpeedSpan || (from == 0 && to + 1 == path.size())) {
        speeds.push_back(length(path.points[to] - path.points[from]) / span);
        from = to;
      }
    }
  }

  // Standing about does not count, however long it lasts.
  const double still = std::min(quantile(speeds, 1) / 100, 0.05);
  std::erase_if(speeds, [&](double speed) { return speed <= still; });
  return quantile(speeds, 0.7);
}

double unit_for_speed(double speed) {
  return speed < kFastestMetres ? 1 : speed < kFastestCentimetres ? 0.01 : 0.001;
}

// The unit that makes `speed` most like `known` metres a second.
double unit_to_match(double speed, double known, double otherwise) {
  for (const Choice& unit : kUnits) {
    const double ratio = speed * unit.value / known;
    if (ratio > 0.5 && ratio < 2 && unit.value != otherwise) {
      // A peer that goes ten times too fast is at fault, unless its unit is plausible by itself.
      return unit_for_speed(speed) == unit.value ? unit.value : otherwise;
    }
  }
  return otherwise;
}

void scale_lengths(Peer peer, double unit) {
  // A codec may carry metres in a game of centimetres, or the reverse.
  const double speed = brisk_speed(peer, travel_of) * unit;
  const double sent = brisk_speed(peer, [](const Track& own) { return own.path(Stage::kCodec); });
  const double codec_unit = speed > 0 && unit != 1 ? unit_to_match(sent, speed, unit) : unit;

  for (Track& track : peer) {
    for (TraceColumn& column : track.table.columns) {
      const double scale = !is_length(column) ? 1 : column.stage == "codec" ? codec_unit : unit;
      column.rounding.step *= scale;
      for (double& cell : column.cells) {
        cell *= scale;
      }
    }
  }
}

std::size_t infer_up(Peer peer, double unit) {
  Point travel;
  Point driven;
  for (const Track& track : peer) {
    const Path path = travel_of(track);
    for (std::size_t index = 1; index < path.size(); ++index) {
      for (std::size_t axis = 1; axis < 3; ++axis) {
        travel[axis] += std::abs(path.points[index][axis] - path.points[index - 1][axis]);
      }
    }
    for (const Point velocity : track.path(Stage::kRoot, "v").points) {
      driven = driven + Point{{0, std::abs(velocity[1]), std::abs(velocity[2])}};
    }
  }

  // Root velocity keeps to the ground plane even on a slope, so it is the better witness.
  for (const Point evidence : {driven, travel}) {
    if (evidence[1] > 2 * evidence[2] || evidence[2] > 2 * evidence[1]) {
      return evidence[1] < evidence[2] ? 1 : 2;
    }
  }
  // Unreal is the engine that counts in centimetres, and it has Z up.
  return unit == 1 ? 1 : 2;
}

// The authority's axis `axis` is this peer's `from[axis]` times `sign[axis]`.
struct AxisMap {
  std::array<std::size_t, 3> from{0, 1, 2};
  Point sign{{1, 1, 1}};

  Point operator()(Point point) const {
    return {{point[from[0]] * sign[0], point[from[1]] * sign[1], point[from[2]] * sign[2]}};
  }
};

// Every way to lay a peer's ground plane on the authority's, the plainest first.
void add_maps(std::size_t own_up, std::size_t up, std::vector<AxisMap>& maps) {
  for (unsigned choice = 0; choice < 8; ++choice) {
    AxisMap map;
    std::swap(map.from[up], map.from[own_up]);
    const std::size_t first = (up + 1) % 3;
    const std::size_t second = (up + 2) % 3;
    map.sign[first] = (choice & 1U) != 0 ? -1 : 1;
    map.sign[second] = (choice & 2U) != 0 ? -1 : 1;
    if ((choice & 4U) != 0) {
      std::swap(map.from[first], map.from[second]);
    }
    maps.push_back(map);
  }
}

// How many of a path's landmarks lie on the authority's path, near misses counting in part.
double fit_of(const AxisMap& map, const Path& path, const Path& authority) {
  constexpr double kNear = 0.01;
  double fit = 0;
  for (const std::size_t index : path.landmarks()) {
    const std::vector<Pass> passes = authority.passes(map(path.points[index]), kSamePathReach);
    fit += passes.empty() ? 0 : kNear / (kNear + passes[0].distance);
  }
  return fit;
}

void apply(const AxisMap& map, Track& track, const Track& authority) {
  for (TraceColumn& column : track.table.columns) {
    // A stick is named for the ground plane only if the peers name it differently.
    const bool is_stick = column.stage == "input" && column.field.size() == 1 &&
                          authority.table.find("input", "y") == nullptr &&
                          authority.table.find("input", "z") != nullptr && map.from[2] != 2;
    const bool renames = is_length(column) || (is_stick && column.field == "y");
    for (std::size_t axis = 0; renames && axis < 3; ++axis) {
      if (column.field.ends_with(kAxisNames[map.from[axis]])) {
        column.field.back() = kAxisNames[axis][0];
        for (double& cell : column.cells) {
          cell *= cell == kBrokenCell ? 1 : map.sign[axis];
        }
        break;
      }
    }
  }
  track.is_turned = true;
}

// Axes are changed only between unlike spaces: within one, a mirrored path is a fault.
bool match_axes(Peer peer, const std::vector<Track>& tracks, std::optional<double> stated_up,
                bool units_differ) {
  const auto track = std::find_if(peer.begin(), peer.end(), [&](const Track& own) {
    return counterpart(tracks, own) != nullptr;
  });
  if (track == peer.end()) {
    return false;
  }

  const Track& authority = *counterpart(tracks, *track);
  const std::size_t up = authority.up;
  const std::size_t own_up = stated_up ? static_cast<std::size_t>(*stated_up) : up == 1 ? 2 : 1;
  std::vector<AxisMap> maps;
  if (own_up != up) {
    add_maps(own_up, up, maps);
  }
  if (units_differ && (!stated_up || own_up == up)) {
    add_maps(up, up, maps);
  }

  const Path path = travel_of(*track);
  const Path authority_path = travel_of(authority);
  const bool must = stated_up && own_up != up;
  // Any map fits near the origin, so another must fit much better than none.
  double best_fit = must ? -1 : 2 * fit_of({}, path, authority_path) + 2;
  const AxisMap* best = nullptr;
  for (const AxisMap& map : maps) {
    if (const double fit = fit_of(map, path, authority_path); fit > best_fit) {
      best_fit = fit;
      best = &map;
    }
  }

  for (Track& own : best != nullptr ? peer : Peer()) {
    apply(*best, own, authority);
  }
  return best != nullptr;
}

std::string_view unit_name(double unit) {
  return unit == 1 ? "metres" : unit == 0.01 ? "centimetres" : "millimetres";
}

}  // namespace

Result<void> settle_space(std::vector<Track>& tracks, const TraceOptions& options,
                          std::vector<std::string>& notes) {
  double authority_speed = 0;
  for (auto first = tracks.begin(), end = first; first != tracks.end(); first = end) {
    end = std::find_if(first, tracks.end(), [&](auto& next) { return !same_peer(next, *first); });
    const Peer peer(first, end);
    const std::string& name = first->table.peer;
    const auto stated_unit = stated("--units", options.units, kUnits, tracks, name);
    const auto up = stated("--up", options.up, kUpAxes, tracks, name);
    const auto turn = stated("--angles", options.angles, kTurns, tracks, name);
    if (!stated_unit || !up || !turn) {
      return error_of(!stated_unit ? stated_unit : !up ? up : turn);
    }

    const bool is_authority = first == tracks.begin();
    const double speed = brisk_speed(peer, travel_of);
    const double unit = stated_unit->value_or(
        authority_speed > 0 ? unit_to_match(speed, authority_speed, tracks[0].unit)
        : is_authority      ? unit_for_speed(speed)
                            : tracks[0].unit);
    scale_lengths(peer, unit);
    if (is_authority) {
      authority_speed = speed * unit;
      first->unit = unit;
      first->up = *up ? static_cast<std::size_t>(**up) : infer_up(peer, unit);
    }

    for (Track& track : peer) {
      track.unit = tracks[0].unit;
      track.up = tracks[0].up;
      track.turn = *turn;
    }
    if (!is_authority && match_axes(peer, tracks, *up, unit != tracks[0].unit)) {
      note_once(notes, fmt::format("{} has other axes than {}, and was turned to match; --up "
                                   "overrides that.",
                                   name, tracks[0].table.peer));
    }
    if (is_authority || unit != tracks[0].unit) {
      note_once(
          notes,
          fmt::format("{} is read in {}{}; --units and --up override that.", name, unit_name(unit),
                      is_authority ? fmt::format(", with {} up", kAxisNames[first->up]) : ""));
    }
    for (Track& track : peer) {
      track.move = track.path(Stage::kMove);
    }
  }
  return {};
}

}  // namespace surefoot::tracing
