#include "lab/measure/snap_meter.hpp"

#include <utility>

#include "math/quantise.hpp"

namespace surefoot {

std::optional<float> SnapMeter::add(const Displayed& displayed, double now) {
  const Frame frame{now, displayed.position, displayed.source.from->teleports};
  const std::optional<Frame> last = std::exchange(last_, frame);
  if (!last || last->teleports != frame.teleports) {
    return std::nullopt;
  }
  const auto seconds = static_cast<float>(now - last->time);
  return distance(frame.position - last->position, displayed.velocity * seconds);
}

}  // namespace surefoot
