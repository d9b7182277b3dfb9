#include "net/clock.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot {
namespace {

constexpr double kWindowSeconds = 1.5;
// These outlive the window, so that the first sample after an outage cannot decide alone.
constexpr std::size_t kLeastSamples = 24;
// One sample in this many is an outlier. A spike or a burst of loss yields only one.
constexpr std::size_t kSamplesPerOutlier = 20;
// Samples this far below all others mean a new path or a server that stalled.
constexpr double kDropSeconds = 0.1;

constexpr double kMarginSeconds = 0.004;
// The first sample may be a lucky one, so the clock starts early and eases back.
constexpr double kFirstMarginSeconds = 0.05;

// A change of speed that the eye does not notice, and the time in which it closes a small error.
constexpr double kMaxSlew = 0.05;
constexpr double kSlewSeconds = 0.5;
// An error that would take over three seconds to slew away.
constexpr double kFarSeconds = 3 * kMaxSlew;

}  // namespace

void TickClock::add_sample(double sent_at, double arrival, double now) {
  const bool first = !started();
  if (first) {
    origin_ = now;
  }

  // Input n is made when the clock reaches n - 1.
  remember({now, arrival - 1 - free_ticks(sent_at)});
  const double least_ticks = free_ticks(now) + wanted_offset();
  if (first) {
    time_ = now;
    ticks_ = least_ticks + kFirstMarginSeconds * rate_;
  } else {
    steer(now, least_ticks);
  }
}

void TickClock::remember(Sample added) {
  // Arrivals are whole ticks, so samples of one steady path spread over a tick.
  const double far_above = added.offset + kDropSeconds * rate_ + 1;
  std::size_t above = 0;
  while (above < count_ && sample(above).offset > far_above) {
    ++above;
  }
  if (above == count_) {
    count_ = 0;
  }

  while (count_ == kCapacity ||
         (count_ >= kLeastSamples && sample(0).time < added.time - kWindowSeconds)) {
    first_ = (first_ + 1) % kCapacity;
    --count_;
  }
  samples_[(first_ + count_) % kCapacity] = added;
  ++count_;
}

double TickClock::wanted_offset() const {
  // From the fourth sample on, at least one is an outlier.
  const std::size_t outliers = (count_ + kSamplesPerOutlier - 4) / kSamplesPerOutlier;

  // The highest offsets, in falling order.
  std::array<double, kCapacity / kSamplesPerOutlier + 2> highest{};
  highest.fill(-HUGE_VAL);
  for (std::size_t index = 0; index < count_; ++index) {
    double offset = sample(index).offset;
    for (std::size_t rank = 0; rank <= outliers && offset > highest[outliers]; ++rank) {
      if (offset > highest[rank]) {
        std::swap(offset, highest[rank]);
      }
    }
  }
  return highest[outliers] + kMarginSeconds * rate_;
}

void TickClock::steer(double now, double least_ticks) {
  ticks_ = ticks_at(now);
  time_ = std::max(time_, now);

  // Samples cannot tell apart offsets within a tick, so chasing one would only make it wobble.
  const double wanted_ticks = std::clamp(ticks_, least_ticks, least_ticks + 1);
  const double error = (wanted_ticks - ticks_) / rate_;
  const bool holding = speed_ == 0 && error < 0;

  if (error > kFarSeconds) {
    ticks_ = wanted_ticks;
    speed_ = 1;
    duration_ = 0;
  } else if (error < -kFarSeconds || holding) {
    speed_ = 0;
    duration_ = -error;
  } else {
    duration_ = std::max(kSlewSeconds, std::abs(error) / kMaxSlew);
    speed_ = 1 + error / duration_;
  }
}

double TickClock::ticks_at(double now) const {
  const double seconds = std::max(now - time_, 0.0);
  const double steered = std::min(seconds, duration_);
  return ticks_ + (steered * speed_ + (seconds - steered)) * rate_;
}

double TickClock::time_of(double ticks) const {
  const double seconds = (ticks - ticks_) / rate_;
  if (seconds <= 0) {
    return time_;
  }

  const double steered = duration_ * speed_;
  return time_ + (seconds <= steered ? seconds / speed_ : duration_ + (seconds - steered));
}

}  // namespace surefoot
