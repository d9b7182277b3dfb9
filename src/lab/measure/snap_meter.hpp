#pragma once

#include <array>
#include <optional>

#include "surefoot/view.hpp"

namespace surefoot {

// How far a displayed root moves in a frame beyond what its simulated velocity explains.
class SnapMeter {
 public:
  // In metres. Empty on the first frame and at a teleport, which is meant to snap.
  std::optional<float> add(const Displayed& displayed, double now, int tick_rate);

 private:
  struct Frame {
    double time = 0;
    Position position;
    std::uint8_t teleports = 0;
    // From the positions of the two states around it, and as the later one reports it. They
    // differ on a stair and in a landing.
    std::array<Vec3, 2> velocities;
  };

  std::optional<Frame> last_;
};

}  // namespace surefoot
