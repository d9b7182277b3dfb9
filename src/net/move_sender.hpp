// The server's side of the host's moves: giving them, and getting them to each client.
#pragma once

#include <vector>

#include "match/ring.hpp"
#include "net/acks.hpp"
#include "net/move_codec.hpp"
#include "surefoot/server.hpp"

namespace surefoot {

// Adds `wanted` to the world's log and returns it, unless Server::move_platform must refuse it.
std::optional<HostMove> give_move(MovedWorld& world, const MatchSettings& match, Tick now,
                                  PlatformId platform, const PlatformMove& wanted);

// Repeats each move in one client's snapshots until the client has acknowledged one of them.
class MoveSender {
 public:
  explicit MoveSender(const MatchSettings& match);

  // For a new client.
  void reset();
  void acknowledge(const Acks& acks);

  // For the packet `sequence`. It holds until the next call.
  MoveNews select(const MoveLog& log, Tick now, std::uint32_t sequence);

 private:
  struct InFlight {
    std::uint32_t sequence = 0;
    std::uint32_t number = 0;  // the platform's newest in that packet
    std::size_t index = 0;
  };

  std::span<const HostMove> unsent(const MoveLog& log, std::size_t index, Tick now) const;

  int history_;
  std::vector<std::uint32_t> known_;  // by platform: the client needs no move up to this one
  std::vector<HostMove> selected_;
  std::size_t first_ = 0;  // the platform to begin with, so that none starves

  Ring<InFlight> in_flight_;
  std::uint32_t oldest_ = 0;
  std::uint32_t end_ = 0;
};

}  // namespace surefoot
