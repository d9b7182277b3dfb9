#include "diagnose/traces/pairing.hpp"

#include <algorithm>
#include <limits>

#include "math/scalar.hpp"

namespace surefoot::tracing {
namespace {

// Engines keep floats, so far from the origin two right answers differ by this share.
constexpr double kFloatError = 2.0 * std::numeric_limits<float>::epsilon();

// In usual intervals: rows this far apart have lost one between them, or too many to bridge.
constexpr double kHoleIntervals = 1.8;
constexpr double kWidestIntervals = 4;

// No packet is decoded longer than this after it was sent.
constexpr double kLongestFlight = 1.5;

// Of motion, in which the peers show how far their different steps part them.
constexpr double kLearningSeconds = 0.75;

// Over this long, noise and the corners between rows average out of a gap, but for a share.
constexpr double kSteadyingSeconds = 0.2;
constexpr double kScatterLeft = 0.2;

// `value`, less whole periods, as near as can be to `target`.
double wrapped_near(double value, double target, double period) {
  constexpr double kMostLaps = 1e9;
  const double laps = period > 0 ? (value - target) / period : 0;
  return std::abs(laps) < kMostLaps ? value - period * static_cast<double>(round_to_int(laps))
                                    : value;
}

void allow_for_rounding(const Channel& channel, bool exact, Gap& gap) {
  const double own = channel.server->rounding.step_at(gap.server);
  const double scale = std::abs(channel.scale);
  const double other = channel.client->rounding.step_at(gap.client / scale) * scale;
  const double size = std::min(std::abs(gap.server), std::abs(gap.client));
  const double floats = own + other > 0 && size < kBrokenCell ? size * kFloatError : 0;

  // Values on one grid that were within the tolerance are at most a step apart.
  gap.rounding = (own + other) / 2 * (1 + 1e-6) + floats;
  gap.allowed += exact && own == other ? std::max(channel.tolerance + floats, gap.rounding)
                                       : channel.tolerance + gap.rounding;
}

}  // namespace

Pairing::Pairing(const Track& server_track, const Track& client_track, const ClockFit& fit,
                 double from, double to)
    : server(&server_track),
      client(&client_track),
      clock(fit),
      interval(std::max(server_track.interval, client_track.interval)),
      rows_are_servers_(server_track.interval >= client_track.interval) {
  find_spots(from, to, false);
  if (!server->by_tick()) {
    return;
  }

  // Peers that kept different ticks are compared as peers with different clocks are.
  std::vector<Spot> loose = std::move(spots);
  find_spots(from, to, true);
  is_exact = spots.size() * 8 >= loose.size();
  if (!is_exact) {
    spots = std::move(loose);
  }
}

void Pairing::find_spots(double from, double to, bool exactly) {
  const Track& own = rows_are_servers_ ? *server : *client;
  const Track& other = rows_are_servers_ ? *client : *server;
  const ClockMap to_other = rows_are_servers_ ? clock.to_server.inverse() : clock.to_server;
  const double near = exactly ? own.tick_seconds / 4 : 0;

  spots.clear();
  const double start = rows_are_servers_ ? from : clock.to_server.inverse()(from);
  for (std::size_t row = index_at(own.seconds, start); row < own.seconds.size(); ++row) {
    const double time = to_other(own.seconds[row]);
    Spot spot{row, index_at(other.seconds, time + near)};
    const double since = time - other.seconds[spot.other];
    spot.seconds = rows_are_servers_ ? own.seconds[row] : exactly ? time - since : time;
    if (spot.seconds > to) {
      break;
    }

    if (exactly || spot.other + 1 == other.seconds.size()) {
      if (std::abs(since) <= near) {
        spots.push_back(spot);
      }
      continue;
    }
    const double width = other.seconds[spot.other + 1] - other.seconds[spot.other];
    if (since >= 0 && width > 0 && width <= kWidestIntervals * interval) {
      spot.fraction = since / width;
      spots.push_back(spot);
    }
  }
}

double Pairing::value(const Channel& channel, bool of_server, std::size_t row) const {
  if (of_server) {
    return channel.server->cells[row];
  }

  const double cell = channel.client->cells[row];
  if (!std::isfinite(cell)) {
    return cell;
  }
  return channel.client->is_text() ? channel.server_words[static_cast<std::size_t>(cell)]
                                   : cell * channel.scale + channel.shift;
}

std::optional<Gap> Pairing::gap(const Channel& channel, const Spot& spot) const {
  Gap gap{value(channel, true, server_row(spot)), value(channel, false, client_row(spot))};
  if (is_empty_cell(gap.server) || is_empty_cell(gap.client)) {
    return std::nullopt;
  }
  if (!is_exact && !channel.is_position && may_be_missed(channel, spot)) {
    return std::nullopt;
  }
  if (!is_exact && std::isfinite(gap.server) && std::isfinite(gap.client)) {
    return gap_between_rows(channel, spot);
  }

  gap.client = wrapped_near(gap.client, gap.server, channel.period);
  allow_for_rounding(channel, true, gap);
  return gap;
}

// A value that lasts one row, as a press or a peak does, can fall in a row that the other peer did
// not keep.
bool Pairing::may_be_missed(const Channel& channel, const Spot& spot) const {
  const std::vector<double>& own = (rows_are_servers_ ? channel.server : channel.client)->cells;
  const bool is_pulse =
      spot.row > 0 && spot.row + 1 < own.size() &&
      (own[spot.row] - own[spot.row - 1]) * (own[spot.row] - own[spot.row + 1]) > 0;
  if (!is_pulse || server->by_tick()) {
    return is_pulse;
  }

  const Track& other = rows_are_servers_ ? *client : *server;
  const std::size_t next = std::min(spot.other + 1, other.seconds.size() - 1);
  return other.seconds[next] - other.seconds[spot.other] > kHoleIntervals * other.interval;
}

// A position is interpolated, with room for the bend between rows. Anything else may change at
// any instant, so it need only lie among the other peer's values at about that time.
std::optional<Gap> Pairing::gap_between_rows(const Channel& channel, const Spot& spot) const {
  const std::vector<double>& times = (rows_are_servers_ ? client : server)->seconds;
  const double own = value(channel, rows_are_servers_, spot.row);
  const auto other = [&](std::size_t row) {
    return wrapped_near(value(channel, !rows_are_servers_, row), own, channel.period);
  };
  const std::size_t next = std::min(spot.other + 1, times.size() - 1);
  const double width = times[next] - times[spot.other];

  Gap gap;
  double match = other(spot.other);
  if (channel.is_position && std::isfinite(other(next)) && width > 0) {
    const auto slope = [&](std::size_t row) {
      return (other(row + 1) - other(row)) / (times[row + 1] - times[row]);
    };
    const double speed = slope(spot.other);
    double bend = 0;
    for (const std::size_t row : {spot.other - 1, next}) {
      const double change = row < times.size() - 1 ? std::abs(slope(row) - speed) : std::abs(speed);
      bend += std::isfinite(change) ? change : std::abs(speed);
    }

    match += (other(next) - match) * spot.fraction;
    const double late = clock.jitter + (server->table.time_step + client->table.time_step) / 2;
    // What one corner between the rows could hide, and some even at a row, whose time may be off.
    const double sag = bend * width * std::max(spot.fraction * (1 - spot.fraction), 0.2);
    gap.allowed = sag + (std::abs(speed) + bend) * late + clock.noise + spot.slack;
  } else {
    const double now = times[spot.other] + width * spot.fraction;
    const double reach = interval + clock.jitter;
    const std::size_t last = std::min(index_at(times, now + reach) + 1, times.size() - 1);
    double previous = kEmptyCell;
    for (std::size_t row = index_at(times, now - reach); row <= last; ++row) {
      const double seen = other(row);
      const bool passed = !channel.server->is_text() && (seen - own) * (previous - own) <= 0;
      match = passed ? own : std::abs(seen - own) < std::abs(match - own) ? seen : match;
      // A peak or a wrap between two rows goes past both of them.
      const double stride = channel.server->rounding.step > 0 ? std::abs(seen - previous) : 0;
      gap.allowed = std::isfinite(stride) ? std::max(gap.allowed, stride) : gap.allowed;
      previous = seen;
    }
  }

  gap.server = rows_are_servers_ ? own : match;
  gap.client = rows_are_servers_ ? match : own;
  allow_for_rounding(channel, false, gap);
  return gap;
}

Point Pairing::apart(const Spot& spot) const {
  return client->move.at(clock.to_server.inverse()(spot.seconds)) - server->move.at(spot.seconds);
}

// The point from the server's row `spot.other` to its next that is most like the client's row, and
// the square of how unlike it is.
double Pairing::place_by_content(std::span<const Channel> codec, Spot& spot) const {
  const std::size_t next = std::min(spot.other + 1, server->seconds.size() - 1);
  std::array<double, 3> sums{};  // of miss squared, miss times stride, and stride squared
  bool is_known = false;
  for (const Channel& channel : codec) {
    const double start = value(channel, true, spot.other);
    const double miss =
        wrapped_near(value(channel, false, spot.row), start, channel.period) - start;
    const double stride = channel.is_position ? value(channel, true, next) - start : 0;
    if (std::isfinite(miss)) {
      is_known = true;
      const double known = std::isfinite(stride) ? stride : 0;
      sums = {sums[0] + miss * miss, sums[1] + miss * known, sums[2] + known * known};
    }
  }

  spot.fraction = sums[2] > 0 ? std::clamp(sums[1] / sums[2], 0.0, 1.0) : 0;

  // Finding the nearest point turns a bend on one axis into a miss on the others.
  double slack = 0;
  for (const Channel& channel : spot.fraction > 0 && spot.fraction < 1 ? codec : codec.first(0)) {
    const auto found = channel.is_position ? gap(channel, spot) : std::nullopt;
    slack = found ? std::max(slack, found->allowed - channel.tolerance) : slack;
  }
  spot.slack = slack;
  return is_known ? sums[0] - spot.fraction * (2 * sums[1] - spot.fraction * sums[2]) : kBrokenCell;
}

Pairing Pairing::by_content(std::span<const Channel> codec) const {
  Pairing matched = *this;
  matched.rows_are_servers_ = false;
  matched.spots.clear();
  const auto agrees = [&](const Spot& spot) {
    return std::none_of(codec.begin(), codec.end(), [&](const Channel& channel) {
      const auto found = matched.gap(channel, spot);
      return found && found->differs();
    });
  };

  for (std::size_t row = 0; row < client->seconds.size(); ++row) {
    const double now = clock.to_server(client->seconds[row]);
    if (now - kLongestFlight / 4 < server->seconds.front() || now > server->seconds.back()) {
      continue;
    }

    // Of all that the server sent lately, the newest that agrees, or else the most alike.
    std::optional<Spot> best;
    double least = kBrokenCell;
    const std::size_t oldest = index_at(server->seconds, now - kLongestFlight);
    for (std::size_t sent = index_at(server->seconds, now + interval) + 1;
         sent-- > oldest && least >= 0;) {
      Spot spot{row, sent, 0, now};
      const double squares = matched.place_by_content(codec, spot);
      const double unlikeness = squares < kBrokenCell && agrees(spot) ? -1 : std::abs(squares);
      best = unlikeness < least ? spot : best;
      least = std::min(least, unlikeness);
    }
    if (best) {
      matched.spots.push_back(*best);
    }
  }
  return matched;
}

// Each change of velocity falls at an unknown instant within a step, and moves one peer from the
// other by up to that change times the step. Such errors add as a random walk's do. How much of
// that these peers suffer shows in how far they have crept apart so far; a fault outruns it.
void Pairing::learn_slack() {
  if (server->move.size() < 2 || client->move.size() < 2) {
    return;
  }

  std::vector<double> times;
  std::vector<double> budgets;
  std::vector<double> shares;  // of the budget, the most that was used up to each spot
  Point previous;
  Point steady;
  double squares = 0;
  double moved_for = 0;
  std::size_t learnt = 0;
  for (const Spot& spot : spots) {
    const Point velocity = server->move.velocity_at(spot.seconds);
    squares += dot(velocity - previous, velocity - previous);
    previous = velocity;
    budgets.push_back(std::sqrt(squares) * interval / 2);

    steady = steady + (apart(spot) - steady) * (interval / (interval + kSteadyingSeconds));
    const double scatter = (clock.jitter * length(velocity) + clock.noise) * kScatterLeft;
    const double share = std::max(length(steady) - scatter, 0.0) /
                         (budgets.back() + server->tolerance + kFloatError);
    shares.push_back(std::max(share, shares.empty() ? 0 : shares.back()));
    times.push_back(spot.seconds);

    moved_for += length(velocity) * interval > server->tolerance ? interval : 0;
    learnt = moved_for < kLearningSeconds ? times.size() - 1 : learnt;
  }

  constexpr double kMargin = 8;
  constexpr double kWorstCase = 2;
  for (std::size_t index = 0; index < spots.size(); ++index) {
    const std::size_t known = std::max(learnt, index_at(times, times[index] - kLearningSeconds));
    spots[index].slack = std::min(shares[known] * kMargin, kWorstCase) * budgets[index];
  }
}

}  // namespace surefoot::tracing
