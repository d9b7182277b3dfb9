#include "lab/measure/snap_meter.hpp"

#include <utility>

#include "match/conveyance.hpp"

namespace surefoot {

std::optional<float> SnapMeter::add(const Displayed& displayed, double now, const World& world,
                                    const WorldQuery& query) {
  const Frame frame{now, query.time, displayed.position, displayed.source.from->teleports};
  const std::optional<Frame> last = std::exchange(last_, frame);
  if (!last || last->teleports != frame.teleports) {
    return std::nullopt;
  }
  const auto seconds = static_cast<float>(now - last->time);
  const Conveyance ride(world, displayed.platform, last->world_time, query);
  return distance(frame.position - last->position,
                  ride.shift_of(last->position) + displayed.velocity * seconds);
}

}  // namespace surefoot
