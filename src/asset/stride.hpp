// How starts, stops, pivots and turns fit the feet and the stick.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "surefoot/types.hpp"

namespace surefoot {

// Of a transition: where it enters its destination's motion.
struct MotionEntry {
  // In [0, 1). If empty: in step with the feet where both sides step, or else at the start.
  std::optional<float> start;
  // If set, it enters wherever from `start` to this the feet fit best. Also below 1.
  std::optional<float> latest;

  static auto members(auto& self) { return std::tie(self.start, self.latest); }
};

// The ankles at one key of a clip, left then right, in model space.
struct FootKey {
  std::array<Vec3, 2> places;
  std::array<Vec3, 2> velocities;  // over the ground, in m/s
  // Of a one-shot: whole as the left foot lands, and a half as the right does. It never falls.
  float strides = 0;

  static auto members(auto& self) { return std::tie(self.places, self.velocities, self.strides); }
};

// What the step knows of a clip's feet, since it never evaluates a skeleton.
struct FootTrack {
  std::uint16_t clip = 0;
  std::vector<FootKey> keys;  // one for each of the clip's

  static auto members(auto& self) { return std::tie(self.clip, self.keys); }
};

enum class TurnGoal : std::uint8_t { kNone, kMove, kLook };

inline constexpr float kMaxTurnScale = 10;

// Of a state.
struct Stepping {
  // For each clip that it plays, or none if nothing in the character asks about the feet.
  std::vector<FootTrack> feet;

  // What a one-shot's own turn is scaled to end facing, and the limits of that scale.
  TurnGoal turn_goal = TurnGoal::kNone;
  float least_turn_scale = 0.5F;
  float most_turn_scale = 2;

  // Bit N is set if parameter N keeps the value that it had on entry.
  std::uint8_t held_parameters = 0;

  static auto members(auto& self) {
    return std::tie(self.feet, self.turn_goal, self.least_turn_scale, self.most_turn_scale,
                    self.held_parameters);
  }
};

}  // namespace surefoot
