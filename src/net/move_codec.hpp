// The host's moves of platforms, after a snapshot's last label. With no news they take no bits.
#pragma once

#include "collision/move_log.hpp"
#include "net/bit_stream.hpp"

namespace surefoot {

inline constexpr std::size_t kMaxMovesInPacket = 160;

struct MoveNews {
  std::span<const HostMove> moves;
  bool partial = false;  // more did not fit
};

// What `move` takes after `previous`, and what all of `news` does.
std::size_t move_bits(HostMove move, const HostMove& previous);
std::size_t news_bits(const MoveNews& news, Tick now);

void write_news(BitWriter& writer, const MoveNews& news, Tick now);
// The moves are put in `room`, and more than it holds are malformed.
MoveNews read_news(BitReader& reader, std::span<HostMove> room, Tick now);

}  // namespace surefoot
