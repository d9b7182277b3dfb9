#include "net/move_codec.hpp"

#include <tuple>

namespace surefoot {
namespace {

constexpr int kMoveDistanceOrder = 6;

// A platform that is moved on every tick goes on from where it was, and much as it did.
template <class Stream>
void code_move(Stream& stream, HostMove& move, const HostMove& previous) {
  const Tick next_start = previous.start + previous.ticks;
  if (code_changed(stream,
                   std::tie(move.platform, move.number, move.start, move.ticks, move.eased,
                            move.from, move.from_yaw),
                   std::tuple(previous.platform, previous.number + 1, next_start, previous.ticks,
                              previous.eased, previous.to, previous.to_yaw))) {
    code_residual(stream, move.platform, previous.platform, 1);
    code_residual(stream, move.number, std::int64_t{previous.number} + 1, 0);
    code_residual(stream, move.start.value, next_start.value, 3);
    code_residual(stream, move.ticks, previous.ticks, 0);
    move.eased = code_flag(stream, move.eased);
    for (const auto axis : {&Position::x, &Position::y, &Position::z}) {
      code_if_changed(stream, move.from.*axis, previous.to.*axis, kMoveDistanceOrder);
    }
    code_if_changed(stream, move.from_yaw, previous.to_yaw, kMoveDistanceOrder);
  }

  for (const auto axis : {&Position::x, &Position::y, &Position::z}) {
    const std::int64_t before = std::int64_t{previous.to.*axis} - previous.from.*axis;
    code_residual(stream, move.to.*axis, move.from.*axis + before, 1);
  }
  code_residual(stream, move.to_yaw, move.from_yaw + previous.to_yaw - previous.from_yaw, 1);
  stream.require(is_valid(move));
}

}  // namespace

std::size_t move_bits(HostMove move, const HostMove& previous) {
  BitWriter counter({});
  code_move(counter, move, previous);
  return counter.position();
}

std::size_t news_bits(const MoveNews& news, Tick now) {
  BitWriter counter({});
  write_news(counter, news, now);
  return counter.position();
}

void write_news(BitWriter& writer, const MoveNews& news, Tick now) {
  if (news.moves.empty()) {
    return;
  }

  // A count always has a set bit, which tells it from the zeros that pad a packet.
  std::size_t more = news.moves.size() - 1;
  code_count(writer, more, 0, kMaxMovesInPacket - 1);
  code_flag(writer, news.partial);

  HostMove previous{.start = now};
  for (HostMove move : news.moves) {
    code_move(writer, move, previous);
    previous = move;
  }
}

MoveNews read_news(BitReader& reader, std::span<HostMove> room, Tick now) {
  if (room.empty() || reader.finished()) {
    return {};
  }

  std::size_t more = 0;
  code_count(reader, more, 0, static_cast<std::uint32_t>(room.size() - 1));
  const bool partial = code_flag(reader, false);

  HostMove previous{.start = now};
  for (HostMove& move : room.first(more + 1)) {
    code_move(reader, move, previous);
    previous = move;
  }
  return {room.first(more + 1), partial};
}

}  // namespace surefoot
