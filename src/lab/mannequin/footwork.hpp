// A foot's path through its footprints. On the ground it only ever pivots on its heel or its ball.
#pragma once

#include <functional>
#include <vector>

#include "lab/mannequin/curve.hpp"
#include "lab/mannequin/figure.hpp"

namespace surefoot::mannequin {

// How a foot goes from one print to the next.
struct Swing {
  // Metres over its path along the floor, a third and four fifths of the way through.
  float early_height = 0.05F;
  float late_height = 0.03F;
  // It goes on tipping after it leaves, up to this pitch at this share of the swing.
  float most_pitch = 50;
  float most_pitch_at = 0.15F;
  // The shares of the swing in which it gathers speed and sheds it.
  float speeding = 0.4F;
  float slowing = 0.4F;
};

struct Footprint {
  Vec3 place;  // on the floor, under the ankle of the flat foot
  float yaw = 0;

  // In seconds, and in this order. The foot is flat between the middle two.
  float lands = 0;
  float flattens = 0;
  float rolls = 0;
  float lifts = 0;

  // Below zero it bears on the heel, and above zero on the ball.
  float landing_pitch = 0;
  float lifting_pitch = 0;

  Swing swing;  // away from here
};

class Footwork {
 public:
  // A swing covers ground in step with `pace`, which rises with time. A body that speeds up
  // sharply passes its own travel, so as to leave no foot behind.
  using Pace = std::function<float(float seconds)>;

  // `prints` are in order of time.
  explicit Footwork(
      std::vector<Footprint> prints, Pace pace = [](float seconds) { return seconds; });

  Foot at(float seconds) const;

 private:
  Foot swinging(const Footprint& from, const Footprint& to, float seconds) const;

  std::vector<Footprint> prints_;
  Pace pace_;
  Curve pitch_;
  Curve height_;
};

}  // namespace surefoot::mannequin
