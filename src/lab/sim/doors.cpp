#include "lab/sim/doors.hpp"

#include "math/quantise.hpp"

namespace surefoot {

void work_doors(Server& server, const SimSettings& settings, std::int64_t elapsed) {
  constexpr std::int64_t kSecondsBetween = 4;
  constexpr float kSlideSeconds = 1.5F;
  // Longer than a client's lead on the slowest link that users may ask for.
  constexpr float kNotice = 3;

  const std::int64_t period = kSecondsBetween * settings.tick_rate;
  if (elapsed % period != 0) {
    return;
  }

  const bool opens = elapsed / period % 2 == 0;
  for (const PlatformId id : settings.level->world->hosted_platforms()) {
    const Platform& door = settings.level->geometry.platforms[id - 1];
    Placement to = door.path.front().placement;
    to.position = to.position + kLeft * (opens ? door.host_reach : 0);
    server.move_platform(id, {to, kSlideSeconds, kNotice, true});
  }
}

}  // namespace surefoot
