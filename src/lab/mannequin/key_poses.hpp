// What an action is made of: a few key poses of the body, over footprints or in the air.
#pragma once

#include <span>

#include "lab/mannequin/footwork.hpp"

namespace surefoot::mannequin {

struct KeyPose {
  float time = 0;
  float drop = kStandingDrop;  // metres, of the pelvis
  float hips_yaw = 0;
  float chest_yaw = 0;
  float lean = 1;
  Arm left;
  Arm right;
};

struct AirKey {
  float time = 0;
  float raised = 0;
  float ahead = 0;
  float pitch = 0;
};

// One value of a row of keys, at `seconds`.
template <typename Keys, typename Read>
float between(const Keys& keys, float seconds, Read read) {
  std::vector<Knot> knots;
  knots.reserve(keys.size());
  for (const auto& key : keys) {
    knots.push_back({key.time, std::invoke(read, key)});
  }
  return Curve(std::move(knots)).at(seconds);
}

Posture body_at(std::span<const KeyPose> keys, float seconds);

// A foot as it stands at ease, `ahead` metres on, for longer than any clip lasts.
Footprint standing(std::size_t side, float ahead);
Footprint landing(Footprint print, float lands, float flattens, float pitch);
Footprint leaving(Footprint print, float rolls, float lifts, float pitch, const Swing& swing);

// A foot in the air, `raised` and `ahead` metres from where it stands.
Foot dangling(std::size_t side, float raised, float ahead, float pitch);
Foot dangling(std::size_t side, std::span<const AirKey> keys, float seconds);

// Forward travel with the shape of `speed`, scaled to end at exactly `metres`.
Footwork::Pace travel_of(const Curve& speed, float seconds, float metres);

SourceClip record_steps(std::string name, std::span<const KeyPose> keys,
                        const Footwork::Pace& travel, const Footwork& left, const Footwork& right);

}  // namespace surefoot::mannequin
