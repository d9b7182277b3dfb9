// Splits a contact point's displacement between two frames into one vector for each cause. Each is
// the difference of two poses that differ in that cause alone, so they sum to the displacement.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "diagnose/report.hpp"
#include "evidence/events.hpp"
#include "match/conveyance.hpp"
#include "pose/evaluator.hpp"

namespace surefoot::sliding {

using Terms = std::array<Vec3, kSlideCauses>;  // in world space, by SlideCause
using FootTerms = std::array<Terms, kContactPoints>;

inline Vec3 contact_of(const BothLegs& legs, std::size_t point) {
  return point % 2 == 0 ? legs[point / 2].heel : legs[point / 2].ball;
}

// How far the platform that the body rides has taken a point of the frame before, which was `arm`
// from the root on the world's axes.
inline Vec3 carried_at(const FrameEvent& frame, Vec3 arm) {
  return frame.carried + Conveyance::swing_of(arm, frame.carried_yaw);
}

struct Shown {
  double time = 0;
  FrameEvent frame;
  std::optional<BothLegs> raw;  // its feet before any smoothing, once they have been worked out
};

// Poses one kind of character, which has legs.
class Analyst {
 public:
  // `character` must outlive it.
  Analyst(const Character& character, int tick_rate);

  // Only the heels and the balls are filled in.
  BothLegs feet_at(const Instant& instant);

  // Whether the step would take the animation from one state to that of the next tick.
  bool animation_follows(const State& from, const State& to) const;

  // In the space of the platform that the body rides. `altered` says that the animation is not as
  // its sender had it.
  FootTerms split(Shown& before, Shown& now, bool altered);

 private:
  // The simulation's own motion up to a frame, by what is known on that frame.
  struct Passage {
    float seconds = 0;
    Instant from;
    float from_yaw = 0;
    bool revised = false;  // `from` is not what the frame before showed
  };

  Instant instant_of(const FrameEvent& frame) const;
  Passage passage(const Shown& before, const Shown& now) const;
  Playback played_from(const Passage& passage, const Playback& to) const;

  const Character* character_;
  int tick_rate_;
  Evaluator evaluator_;
  std::vector<Transform> joints_;
};

// Adds one frame's centimetres along the surface to both tallies, and returns how many there were.
double share_out(const Terms& terms, Vec3 normal, SlideShares& shown, SlideShares& hidden);

}  // namespace surefoot::sliding
