#pragma once

#include "math/quantise.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

// What a platform does, between two instants, to whatever rests on it.
class Conveyance {
 public:
  // On ground that stands still.
  Conveyance() = default;

  // From `since` to the time of `query`, which may be the earlier.
  Conveyance(const World& world, PlatformId platform, TickTime since, const WorldQuery& query) {
    if (platform != kNoPlatform) {
      WorldQuery earlier = query;
      earlier.time = since;
      const Placement from = world.placement(platform, earlier);
      const Placement to = world.placement(platform, query);
      pivot_ = from.position;
      shift_ = to.position - from.position;
      turn_ = wrap_angle(to.yaw - from.yaw);
    }
  }

  float turn() const { return turn_; }

  // How far it moves the point that is `offset` from `anchor`.
  Vec3 shift_of(Position anchor, Vec3 offset = {}) const {
    return turn_ == 0 ? shift_ : shift_ + swing_of((anchor - pivot_) + offset, turn_);
  }

  // How far the end of `arm` moves as it turns.
  static Vec3 swing_of(Vec3 arm, float turn) { return turned(arm, turn) - arm; }

 private:
  Position pivot_;
  Vec3 shift_;
  float turn_ = 0;
};

}  // namespace surefoot
