#pragma once

#include <array>
#include <cstddef>

#include "surefoot/client.hpp"

namespace surefoot {

// Chooses which instant of a remote character to show: just far enough behind its snapshots that
// the next one has nearly always come.
class RemoteClock {
 public:
  RemoteClock(int tick_rate, float max_buffer) : rate_(tick_rate), max_buffer_(max_buffer) {}

  void start(const Replica& replica, double now);

  // Moves on to `now`. Returns the ticks that it skipped, either way, because it was too far off
  // to drift there; nearly always 0.
  // With `must_show`, it goes back to a newest state that has come too late to be shown in passing.
  double advance(const Replica& replica, double now, bool must_show = false);

  // `ticks` after the instant to show.
  TickTime time(double ticks = 0) const;

 private:
  static constexpr std::size_t kWindow = 63;

  void note_arrival(const Replica& replica);

  double rate_;
  double max_buffer_;

  // Times are seconds, on the host's clock or on one that counts the character's ticks from its
  // first. A lag is the first less the second.
  Tick newest_;
  double newest_time_ = 0;
  double now_ = 0;
  double lag_ = 0;

  // For recent arrivals, the least lag with which the display would not have run out before it.
  std::array<double, kWindow> needed_{};
  std::size_t arrivals_ = 0;
  double usual_need_ = 0;
  double buffer_ = 0;
};

}  // namespace surefoot
