// Lays a client's rows beside the server's, and says of each field whether they agree.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "diagnose/traces/clock.hpp"
#include "diagnose/traces/track.hpp"

namespace surefoot::tracing {

// One field that both peers log.
struct Channel {
  Stage stage = Stage::kUnknown;
  const TraceColumn* server = nullptr;
  const TraceColumn* client = nullptr;
  std::vector<double> server_words;  // for each of the client's words, its index on the server

  bool is_length = false;
  bool is_position = false;  // it moves smoothly, so it can be interpolated closely
  double tolerance = 0;
  double period = 0;  // after which an angle or a phase repeats, or 0

  // From the client's convention to the server's.
  double scale = 1;
  double shift = 0;
};

// A row of one peer, and where that instant falls among the other's rows.
struct Spot {
  std::size_t row = 0;
  std::size_t other = 0;
  double fraction = 0;  // of the way to the other's next row
  double seconds = 0;   // on the server's clock
  double slack = 0;     // metres by which stepping at different times may have parted them
};

struct Gap {
  double server = 0;
  double client = 0;
  double allowed = 0;
  double rounding = 0;  // the part of `allowed` that is due to how the numbers were written

  double size() const { return server == client ? 0 : std::abs(client - server); }
  bool differs() const { return size() > allowed; }
};

class Pairing {
 public:
  // Over the server's times from `from` to `to`.
  Pairing(const Track& server_track, const Track& client_track, const ClockFit& fit, double from,
          double to);

  // For traces by time, in which a client decodes a packet some while after it was sent.
  Pairing by_content(std::span<const Channel> codec) const;

  // Empty if either peer logged nothing there.
  std::optional<Gap> gap(const Channel& channel, const Spot& spot) const;

  std::size_t server_row(const Spot& spot) const {
    return rows_are_servers_ ? spot.row : spot.other;
  }
  std::size_t client_row(const Spot& spot) const {
    return rows_are_servers_ ? spot.other : spot.row;
  }

  // The client's position less the server's. Both must log `move`.
  Point apart(const Spot& spot) const;

  // Widens the tolerance for positions by as much as the peers' different steps have parted them.
  void learn_slack();

  const Track* server;
  const Track* client;
  ClockFit clock;
  bool is_exact = false;  // each spot is one tick on both peers
  double interval = 0;    // seconds between most spots
  std::vector<Spot> spots;

 private:
  void find_spots(double from, double to, bool exactly);
  double value(const Channel& channel, bool of_server, std::size_t row) const;
  double place_by_content(std::span<const Channel> codec, Spot& spot) const;
  bool may_be_missed(const Channel& channel, const Spot& spot) const;
  std::optional<Gap> gap_between_rows(const Channel& channel, const Spot& spot) const;

  bool rows_are_servers_ = true;
};

// In the order of the stages. Fields that cannot be compared go in `notes`.
std::vector<Channel> common_channels(const Pairing& pairing, std::vector<std::string>& notes);

}  // namespace surefoot::tracing
