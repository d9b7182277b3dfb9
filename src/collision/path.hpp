// Where a platform's own path has it at any time.
#pragma once

#include <vector>

#include "surefoot/level.hpp"

namespace surefoot {

// `share` of the way from one to the other, by the yaws as they are.
Placement placement_between(const Placement& from, const Placement& to, double share, bool eased);

class PlatformPath {
 public:
  explicit PlatformPath(const Platform& platform);

  Placement at(TickTime time, int tick_rate) const;

 private:
  Placement along(double seconds) const;

  std::vector<Waypoint> stops_;
  std::vector<double> arrivals_;  // seconds into a round, by stop
  double period_ = 0;
  double spin_;  // turns a second
};

}  // namespace surefoot
