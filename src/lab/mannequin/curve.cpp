#include "lab/mannequin/curve.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace surefoot::mannequin {

Curve::Curve(std::vector<Knot> knots) : knots_(std::move(knots)), slopes_(knots_.size()) {
  assert(!knots_.empty());

  // Fritsch and Butland's weighted harmonic mean, which keeps each span monotone.
  for (std::size_t knot = 1; knot + 1 < knots_.size(); ++knot) {
    const float before = knots_[knot].time - knots_[knot - 1].time;
    const float after = knots_[knot + 1].time - knots_[knot].time;
    assert(before > 0 && after > 0);

    const float in = (knots_[knot].value - knots_[knot - 1].value) / before;
    const float out = (knots_[knot + 1].value - knots_[knot].value) / after;
    if (in * out > 0) {
      slopes_[knot] =
          3 * (before + after) / ((2 * after + before) / in + (after + 2 * before) / out);
    }
  }
}

float Curve::at(float time) const {
  const auto next = std::find_if(knots_.begin(), knots_.end(),
                                 [&](const Knot& knot) { return knot.time > time; });
  if (next == knots_.begin()) {
    return knots_.front().value;
  }
  if (next == knots_.end()) {
    return knots_.back().value;
  }

  const auto index = static_cast<std::size_t>(next - knots_.begin());
  const Knot& last = knots_[index - 1];
  const float span = next->time - last.time;
  const float u = (time - last.time) / span;
  return last.value + (next->value - last.value) * u * u * (3 - 2 * u) +
         span * u * (1 - u) * (slopes_[index - 1] * (1 - u) - slopes_[index] * u);
}

float Curve::area_to(float time) const {
  float area = std::max(time - knots_.back().time, 0.0F) * knots_.back().value;

  // Simpson's rule is exact for a cubic.
  for (std::size_t knot = 1; knot < knots_.size() && knots_[knot - 1].time < time; ++knot) {
    const float from = knots_[knot - 1].time;
    const float to = std::min(knots_[knot].time, time);
    area += (to - from) * (at(from) + 4 * at((from + to) / 2) + at(to)) / 6;
  }
  return area;
}

}  // namespace surefoot::mannequin
