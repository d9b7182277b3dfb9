#include "diagnose/traces/onset.hpp"

#include <algorithm>

#include "math/scalar.hpp"

namespace surefoot::tracing {
namespace {

// Fewer rows than this show neither a column's noise nor an agreement.
constexpr std::size_t kTellingSpots = 8;

// The most of a stretch on which a shift is tried, in seconds.
constexpr double kShiftSeconds = 5;
constexpr int kNearShifts = 16;  // ticks either way, which are tried without a search

// Long enough to outgrow rounding, and over before most corrections arrive.
constexpr double kPartingSeconds = 0.25;

bool is_step(const Channel& channel) {
  return channel.stage <= Stage::kMove;
}

// How many spots differ in any field of the step, counting no further than `most`.
std::size_t count_differing(const Pairing& pairing, const std::vector<Channel>& channels,
                            std::size_t most) {
  std::size_t count = 0;
  for (std::size_t index = 0; index < pairing.spots.size() && count <= most; ++index) {
    count += std::any_of(channels.begin(), channels.end(), [&](const Channel& channel) {
      const auto gap = is_step(channel) ? pairing.gap(channel, pairing.spots[index]) : std::nullopt;
      return gap && gap->differs();
    });
  }
  return count;
}

// On a straight run, being late looks the same as being pushed back, and is not evidence.
bool is_more_than_a_push(const Pairing& plain, const std::vector<Channel>& channels) {
  if (plain.server->move.size() < 2 || plain.client->move.size() < 2) {
    return true;
  }

  double farthest = 0;
  double change = 0;
  for (const Spot& spot : plain.spots) {
    farthest = std::max(farthest, length(plain.apart(spot)));
    change = std::max(change, length(plain.apart(spot) - plain.apart(plain.spots[0])));
  }

  std::vector<Channel> others = channels;
  std::erase_if(others, [](const Channel& channel) { return channel.stage == Stage::kMove; });
  const double least = 4 * plain.server->tolerance;
  return farthest > least && (change > std::max(least, farthest / 5) ||
                              count_differing(plain, others, kTellingSpots) > kTellingSpots);
}

bool shift_fits(const Pairing& pairing, const std::vector<Channel>& channels,
                const Stretch& stretch, double shift) {
  // While one peer skips or waits, no shift holds.
  const double settling = std::abs(shift) + 2 * pairing.interval;
  const double from = pairing.spots[stretch.first].seconds + (stretch.first > 0 ? settling : 0);
  const bool lasts = stretch.last + 1 == pairing.spots.size();
  const double to =
      std::min(pairing.spots[stretch.last].seconds - (lasts ? 0 : settling), from + kShiftSeconds);

  ClockFit clock = pairing.clock;
  clock.to_server.offset += shift;
  const Pairing shifted(*pairing.server, *pairing.client, clock, from, to);
  const std::size_t forgiven = shifted.spots.size() / 20;
  if (shifted.spots.size() < kTellingSpots ||
      count_differing(shifted, channels, forgiven) > forgiven) {
    return false;
  }

  const Pairing plain(*pairing.server, *pairing.client, pairing.clock, from, to);
  const std::size_t enough = plain.spots.size() / 4;
  return count_differing(plain, channels, enough) > enough && is_more_than_a_push(plain, channels);
}

}  // namespace

std::optional<std::size_t> faint_onset(const Pairing& pairing, const Channel& channel,
                                       const Stretch& stretch) {
  const std::size_t calm_spots = stretch.first - stretch.calm;
  if (calm_spots < 2 * kTellingSpots) {
    return std::nullopt;
  }

  const auto size_at = [&](std::size_t index) {
    const auto gap = pairing.gap(channel, pairing.spots[index]);
    return gap ? gap->size() : 0;
  };
  double noise = channel.tolerance / 20;
  for (std::size_t index = 0; index < std::max(kTellingSpots, calm_spots / 3); ++index) {
    noise = std::max(noise, 2 * size_at(stretch.calm + index));
  }

  std::size_t onset = stretch.first + 1;
  while (onset > stretch.calm && size_at(onset - 1) > noise) {
    --onset;
  }
  if (onset > stretch.first) {
    return std::nullopt;
  }

  // One value rounded the other way is chance, unless its neighbours are too.
  std::size_t end = stretch.first + 1;
  while (end < pairing.spots.size() && end < onset + 4 && size_at(end) > noise) {
    ++end;
  }
  const bool is_plain = size_at(stretch.first) >
                        2 * noise + pairing.gap(channel, pairing.spots[stretch.first])->rounding;
  return is_plain || end >= onset + 4 ? std::optional(onset) : std::nullopt;
}

std::optional<double> find_shift(const Pairing& pairing, const std::vector<Channel>& channels,
                                 const Stretch& stretch, bool searches) {
  if (stretch.last < stretch.first + kTellingSpots) {
    return std::nullopt;
  }

  const double tick = pairing.server->tick_seconds;
  std::vector<double> shifts;
  for (int ticks = 1; tick > 0 && ticks <= kNearShifts; ++ticks) {
    shifts.insert(shifts.end(), {ticks * tick, -ticks * tick});
  }

  const double start = pairing.spots[stretch.first].seconds;
  const double end = std::min(pairing.spots[stretch.last].seconds, start + 2 * kShiftSeconds);
  const Path after = pairing.server->move.between(start + 2 * pairing.interval, end);
  if (const auto fit = searches ? fit_clock(after, pairing.client->move) : std::nullopt) {
    const double own = fit->to_server.inverse()(end);
    const double shift = end - pairing.clock.to_server(own);
    shifts.push_back(tick > 0 ? static_cast<double>(round_to_int(shift / tick)) * tick : shift);
  }

  const auto found = std::find_if(shifts.begin(), shifts.end(), [&](double shift) {
    return shift_fits(pairing, channels, stretch, shift);
  });
  return found != shifts.end() ? std::optional(*found) : std::nullopt;
}

RootPath::RootPath(const Track& track) {
  const Path root = track.path(Stage::kRoot, "v");
  if (root.size() < 2 || track.move.size() < 2) {
    return;
  }

  // A row's velocity may be that of the step before it, of the step after it, or of the instant.
  const auto stride = [&](std::size_t index, double lateness) {
    const Point velocity = root.points[index - 1] * (1 - lateness) + root.points[index] * lateness;
    return without(velocity, track.up) * (root.seconds[index] - root.seconds[index - 1]);
  };
  double best = 1;
  double least = kBrokenCell;
  for (const double lateness : {1.0, 0.75, 0.5, 0.0}) {
    std::vector<double> errors;
    for (std::size_t index = 1; index < root.size(); ++index) {
      const Point moved =
          track.move.at(root.seconds[index]) - track.move.at(root.seconds[index - 1]);
      if (length(root.points[index] - root.points[index - 1]) > 0) {
        errors.push_back(length(without(moved, track.up) - stride(index, lateness)));
      }
    }
    if (const double error = quantile(std::move(errors), 0.5); error < least) {
      least = error;
      best = lateness;
    }
  }

  path.add(root.seconds[0], {}, root.rows[0]);
  doubt.push_back(0);
  for (std::size_t index = 1; index < root.size(); ++index) {
    const double span = root.seconds[index] - root.seconds[index - 1];
    const double unseen = std::max(span - track.tick_seconds, 0.0);
    path.add(root.seconds[index], path.points.back() + stride(index, best), root.rows[index]);
    doubt.push_back(doubt.back() +
                    length(root.points[index] - root.points[index - 1]) * unseen / 2);
  }
}

Parting measure_parting(const Pairing& pairing, const RootPath& server, const RootPath& client,
                        const Stretch& stretch) {
  const std::size_t up = pairing.server->up;
  const auto apart = [&](std::size_t index) {
    return without(pairing.apart(pairing.spots[index]), up);
  };

  // Up to where the gap stops growing, which may be a correction. A trace that opens with the
  // peers apart is read from where they first part further.
  std::size_t first = stretch.first > 0 ? stretch.first - 1 : 0;
  const double blur = pairing.server->tolerance;
  while (stretch.first == 0 && first < stretch.last &&
         length(apart(first + 1)) < length(apart(first)) + blur / 4) {
    ++first;
  }
  std::size_t last = first;
  for (std::size_t next = first + 1; next <= stretch.last; ++next) {
    if (next > stretch.first + 1 &&
        (length(apart(next)) < length(apart(last)) - blur ||
         pairing.spots[next].seconds > pairing.spots[first + 1].seconds + kPartingSeconds)) {
      break;
    }
    last = length(apart(next)) > length(apart(last)) ? next : last;
  }

  const std::array<double, 2> times{pairing.spots[first].seconds, pairing.spots[last].seconds};
  const ClockMap to_client = pairing.clock.to_server.inverse();
  const auto moved = [&](const Path& path, const ClockMap& map) {
    return without(path.at(map(times[1])) - path.at(map(times[0])), up);
  };

  Parting parting{times[1] - times[0], length(apart(last) - apart(first))};
  for (const bool of_server : {true, false}) {
    const bool from_server = client.path.size() < 2 || (of_server && server.path.size() > 1);
    const RootPath& root = from_server ? server : client;
    const ClockMap map = from_server ? ClockMap{} : to_client;
    const Point actual =
        of_server ? moved(pairing.server->move, {}) : moved(pairing.client->move, to_client);
    (of_server ? parting.server_error : parting.client_error) =
        length(actual - moved(root.path, map));

    const auto doubt_at = [&](double time) {
      return root.doubt[index_at(root.path.seconds, time)];
    };
    parting.doubt = std::max(parting.doubt, doubt_at(map(times[1])) - doubt_at(map(times[0])));
  }
  return parting;
}

}  // namespace surefoot::tracing
