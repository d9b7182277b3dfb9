#pragma once

#include <optional>

#include "match/conveyance.hpp"
#include "surefoot/client.hpp"

namespace surefoot {

// A character's simulated motion at one instant. It holds copies, so it can be compared with what
// is known of the same instant later.
struct Sample {
  TickTime time;
  State from;
  State to;
  float fraction = 0;
  bool extrapolated = false;
  // How far its path is from the straight line, on a platform or across lost snapshots.
  Vec3 bow;
  float bow_yaw = 0;

  // That of the root. It stays at the nearest state while `time` is outside of what is known.
  TickTime root_time() const;

  // The root is `offset()` from `from.position`.
  Vec3 offset() const;
  float yaw() const;
};

// A sample's root, once a platform has taken it on to the instant at which the world is shown.
struct Seat {
  Position anchor;
  Vec3 offset;
  float yaw = 0;
};

Vec3 metres_between(const Seat& from, const Seat& to);

// How a character moves over its platform, on the axes of the world as it is shown.
struct SeatMotion {
  Vec3 velocity;
  float yaw_rate = 0;
};

// Samples one character at any instant. Past its last snapshot, it runs the step on the last known
// input, so the legs keep walking, the feet keep planting and walls still stop the capsule.
class Sampler {
 public:
  // `stepper` may be null, for the built-in step. The input holds for `max_extrapolation` seconds.
  Sampler(const StepContext& context, const Stepper* stepper, float max_extrapolation);

  bool extrapolates() const { return confident_ticks_ > 0; }
  Sample between(const Bracket& around, TickTime time) const;
  Sample beyond(const State& newest, TickTime time);

  // What it stands on or, in the air, what is below it: a jump stays with the lift that it is
  // over, and a leap is handed over before it lands.
  PlatformId carrier_of(const Sample& sample) const;

  Seat seat_of(const Sample& sample, PlatformId carrier, TickTime world_time) const;

  // Between the sample's two states.
  SeatMotion pace_of(const Sample& sample, PlatformId carrier, TickTime world_time) const;

  // Over the simulated time between the samples; 0 across a teleport.
  Vec3 mean_velocity(const Sample& from, const Sample& to, PlatformId carrier,
                     TickTime world_time) const;

  WorldQuery query_at(TickTime time) const;

 private:
  Conveyance ride(PlatformId platform, TickTime from, TickTime to) const;
  Sample bowed(Sample sample) const;
  Vec3 gap_bow(const Sample& sample, PlatformId platform, Vec3 move) const;
  State guess_after(const State& state) const;

  StepContext context_;
  const Stepper* stepper_;
  int confident_ticks_;

  // The snapshot that the guesses start from, and the two latest of them.
  std::optional<State> base_;
  State from_;
  State to_;
};

}  // namespace surefoot
