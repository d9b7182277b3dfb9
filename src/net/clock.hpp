#pragma once

#include <array>
#include <cstddef>

namespace surefoot {

// A client's continuous tick time, steered so that inputs reach the server just in time. Ticks
// are counted from any fixed server tick, and seconds are the host's.
class TickClock {
 public:
  explicit TickClock(int tick_rate) : rate_(tick_rate) {}

  // An input that was made at `sent_at` came in time for server tick `arrival`, and no earlier.
  void add_sample(double sent_at, double arrival, double now);

  // The rest need a sample first.
  bool started() const { return count_ > 0; }

  // It never goes back.
  double ticks_at(double now) const;
  // When it reaches `ticks`, or the time of the last sample if it had by then.
  double time_of(double ticks) const;

 private:
  struct Sample {
    double time = 0;
    // The least that `ticks_at` may be ahead of `free_ticks` for that input to be in time.
    double offset = 0;
  };

  static constexpr std::size_t kCapacity = 256;

  double free_ticks(double now) const { return (now - origin_) * rate_; }
  const Sample& sample(std::size_t index) const { return samples_[(first_ + index) % kCapacity]; }
  void remember(Sample added);
  double wanted_offset() const;
  void steer(double now, double least_ticks);

  double rate_;
  double origin_ = 0;

  std::array<Sample, kCapacity> samples_{};
  std::size_t first_ = 0;
  std::size_t count_ = 0;

  // From `ticks_` at `time_`, it runs at `speed_` for `duration_` seconds, and then at 1.
  double time_ = 0;
  double ticks_ = 0;
  double speed_ = 1;
  double duration_ = 0;
};

}  // namespace surefoot
