#pragma once

#include <optional>

#include "surefoot/view.hpp"

namespace surefoot {

// How far a displayed root moves in a frame beyond what its platform and its simulated velocity
// explain.
class SnapMeter {
 public:
  // In metres. Empty on the first frame and at a teleport, which is meant to snap.
  std::optional<float> add(const Displayed& displayed, double now, const World& world,
                           const WorldQuery& query);

 private:
  struct Frame {
    double time = 0;
    TickTime world_time;
    Position position;
    std::uint8_t teleports = 0;
  };

  std::optional<Frame> last_;
};

}  // namespace surefoot
