#include "collision/move_log.hpp"

#include <algorithm>

#include "collision/path.hpp"
#include "math/quantise.hpp"

namespace surefoot {

bool is_valid(const HostMove& move) {
  return move.number > 0 && move.ticks > 0 && move.ticks <= kMaxMoveTicks &&
         is_in_world(move.from) && is_in_world(move.to);
}

// No move is given this far ahead, so one that seems to be is from before the counter wrapped.
bool has_begun(const HostMove& move, TickTime time) {
  constexpr std::uint32_t kFarthestAhead = 1U << 26U;
  const std::uint32_t ahead = move.start.value - time.tick.value;
  return ahead == 0 ? time.fraction > 0 : ahead > kFarthestAhead;
}

MoveLog::MoveLog(std::span<const PlatformId> platforms, std::size_t kept)
    : platforms_(platforms.begin(), platforms.end()), moves_(platforms.size()), kept_(kept) {
  for (std::vector<HostMove>& moves : moves_) {
    moves.reserve(2 * kept);
  }
}

std::optional<std::size_t> MoveLog::index_of(PlatformId platform) const {
  const auto found = std::lower_bound(platforms_.begin(), platforms_.end(), platform);
  if (found == platforms_.end() || *found != platform) {
    return std::nullopt;
  }
  return static_cast<std::size_t>(found - platforms_.begin());
}

bool MoveLog::add(const HostMove& move) {
  const std::optional<std::size_t> index = index_of(move.platform);
  if (!index) {
    return false;
  }

  std::vector<HostMove>& moves = moves_[*index];
  if (kept_ > 0 && moves.size() == 2 * kept_) {
    moves.erase(moves.begin(), moves.begin() + static_cast<std::ptrdiff_t>(kept_));
  }

  const auto place = std::partition_point(
      moves.begin(), moves.end(), [&](const HostMove& held) { return held.number < move.number; });
  if (place != moves.end() && place->number == move.number) {
    return false;
  }
  moves.insert(place, move);
  return true;
}

void MoveLog::clear() {
  for (std::vector<HostMove>& moves : moves_) {
    moves.clear();
  }
}

std::optional<Placement> MoveLog::placement(PlatformId platform, TickTime time) const {
  const std::optional<std::size_t> index = index_of(platform);
  if (!index || moves_[*index].empty()) {
    return std::nullopt;
  }

  const std::vector<HostMove>& moves = moves_[*index];
  const auto move = std::find_if(moves.rbegin(), moves.rend(),
                                 [&](const HostMove& each) { return has_begun(each, time); });
  if (move == moves.rend()) {
    const HostMove& oldest = moves.front();
    return oldest.number == 1
               ? std::nullopt
               : std::optional(Placement{oldest.from, radians_from_angle(oldest.from_yaw)});
  }

  const double elapsed = (time.tick.value - move->start.value) + static_cast<double>(time.fraction);
  if (elapsed >= move->ticks) {
    return Placement{move->to, radians_from_angle(move->to_yaw)};
  }
  const float yaw = radians_from_angle(move->from_yaw);
  const float turn = radians_from_angle(static_cast<Angle>(move->to_yaw - move->from_yaw));
  return placement_between({move->from, yaw}, {move->to, yaw + turn}, elapsed / move->ticks,
                           move->eased);
}

}  // namespace surefoot
