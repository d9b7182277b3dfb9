#include "net/move_sender.hpp"

#include <algorithm>

#include "math/quantise.hpp"

namespace surefoot {
namespace {

constexpr float kMaxMoveSeconds = 3600;
static_assert(kMaxMoveSeconds * kMaxTickRate <= kMaxMoveTicks);

// The other half is the characters'.
constexpr std::size_t kMoveBudgetBits = kMaxPacketBytes * 8 / 2;

}  // namespace

std::optional<HostMove> give_move(MovedWorld& world, const MatchSettings& match, Tick now,
                                  PlatformId platform, const PlatformMove& wanted) {
  const auto is_duration = [](float seconds) { return seconds >= 0 && seconds <= kMaxMoveSeconds; };
  const std::optional<std::size_t> index = world.log().index_of(platform);
  if (!index || !is_duration(wanted.seconds) || !is_duration(wanted.delay) ||
      !is_in_world(wanted.to.position)) {
    return std::nullopt;
  }

  // A move may be forgotten only when no character can still be at a tick that it governs.
  const std::span<const HostMove> moves = world.log().moves(*index);
  const std::size_t kept = kept_moves(match);
  if (moves.size() >= kept &&
      !has_begun(moves[moves.size() - kept + 1], {now - max_lead_ticks(match)})) {
    return std::nullopt;
  }

  const Tick start = now + ticks_in(wanted.delay, match);
  const Placement from = world.placement(platform, {{start}, match.tick_rate});
  const HostMove move{.platform = platform,
                      .number = moves.empty() ? 1 : moves.back().number + 1,
                      .start = start,
                      .ticks = std::max(ticks_in(wanted.seconds, match), 1),
                      .eased = wanted.eased,
                      .from = from.position,
                      .to = wanted.to.position,
                      .from_yaw = angle_from_radians(from.yaw),
                      .to_yaw = angle_from_radians(wanted.to.yaw)};
  world.log().add(move);
  return move;
}

MoveSender::MoveSender(const MatchSettings& match)
    : history_(history_ticks(match)),
      known_(match.world->hosted_platforms().size()),
      selected_(known_.empty() ? 0 : kMaxMovesInPacket),
      in_flight_(1 + history_ * static_cast<int>(std::min<std::size_t>(known_.size(), 32))) {}

void MoveSender::reset() {
  std::fill(known_.begin(), known_.end(), 0);
  oldest_ = end_;
}

void MoveSender::acknowledge(const Acks& acks) {
  for (; acks.any() && oldest_ != end_; ++oldest_) {
    const InFlight& sent = in_flight_[oldest_];
    const std::uint32_t back = acks.newest() - sent.sequence;
    if (static_cast<std::int32_t>(back) < 0) {
      return;
    }
    if (back < acks.size() && acks.has(back)) {
      known_[sent.index] = std::max(known_[sent.index], sent.number);
    }
  }
}

// A client has no use for a move that another took over from before its history begins.
std::span<const HostMove> MoveSender::unsent(const MoveLog& log, std::size_t index,
                                             Tick now) const {
  const std::span<const HostMove> moves = log.moves(index);
  std::size_t first = moves.size();
  while (first > 0 && moves[first - 1].number > known_[index]) {
    --first;
    if (has_begun(moves[first], {now - history_})) {
      break;
    }
  }
  return moves.subspan(first);
}

MoveNews MoveSender::select(const MoveLog& log, Tick now, std::uint32_t sequence) {
  std::size_t count = 0;
  std::size_t bits = 0;
  for (std::size_t turn = 0; turn < known_.size(); ++turn) {
    const std::size_t index = (first_ + turn) % known_.size();
    const std::size_t before = count;
    bool full = false;
    for (const HostMove& move : unsent(log, index, now)) {
      bits += move_bits(move, count > 0 ? selected_[count - 1] : HostMove{.start = now});
      full = bits > kMoveBudgetBits || count == selected_.size();
      if (full) {
        break;
      }
      selected_[count++] = move;
    }

    if (count > before) {
      // If the oldest record has to go, its moves are only sent once more.
      oldest_ += end_ - oldest_ == static_cast<std::uint32_t>(in_flight_.size()) ? 1 : 0;
      in_flight_[end_++] = {sequence, selected_[count - 1].number, index};
    }
    if (full) {
      first_ = turn > 0 ? index : index + 1;
      return {std::span(selected_).first(count), true};
    }
  }
  return {std::span(selected_).first(count)};
}

}  // namespace surefoot
