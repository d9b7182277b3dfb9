#pragma once

#include "surefoot/world.hpp"

namespace surefoot::diagnosing {

// Whether two peers, by what each had heard, had the host's platforms in the same places during
// the step to `tick`. If not, their moves may differ with no defect. A null world agrees with any.
inline bool agree_on_platforms(const World* first, const World* second, Tick tick, int tick_rate) {
  if (first == nullptr || second == nullptr) {
    return true;
  }

  for (const PlatformId platform : first->hosted_platforms()) {
    for (const Tick at : {tick - 1, tick}) {
      const Placement a = first->placement(platform, {{at}, tick_rate});
      const Placement b = second->placement(platform, {{at}, tick_rate});
      if (a.position != b.position || a.yaw != b.yaw) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace surefoot::diagnosing
