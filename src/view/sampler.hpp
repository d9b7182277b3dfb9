#pragma once

#include <optional>

#include "surefoot/view.hpp"

namespace surefoot {

// A character's simulated motion at one instant. It holds copies, so it can be compared with what
// is known of the same instant later.
struct Sample {
  TickTime time;
  State from;
  State to;
  float fraction = 0;
  bool extrapolated = false;
  Vec3 bow;  // how far its path is from the straight line across lost snapshots

  // The root is `offset()` from `from.position`.
  Vec3 offset() const;
  float yaw() const;
  Vec3 velocity(int tick_rate) const;
  float yaw_rate(int tick_rate) const;
};

Vec3 metres_between(const Sample& from, const Sample& to);

// Over the simulated time between them; 0 across a teleport.
Vec3 mean_velocity(const Sample& from, const Sample& to, int tick_rate);

// Samples one character at any instant. Past its last snapshot, it runs the step on the last known
// input, so the legs keep walking, the feet keep planting and walls still stop the capsule.
class Sampler {
 public:
  Sampler(const StepContext& context, const ViewSettings& settings);

  Sample at(const Client& client, const Replica& replica, TickTime time);

 private:
  Vec3 bow_at(const Sample& sample) const;
  Sample beyond(const State& newest, TickTime time);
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
