// Reads the clips ahead: when and where each foot will next land.
#pragma once

#include <array>
#include <vector>

#include "step/blend.hpp"

namespace surefoot {

// Stands in for the time of something that is not going to happen.
inline constexpr float kNeverSeconds = 10;

// A foot's present stance or else its next one, in seconds from now and in model space.
struct StepCue {
  float lands_in = 0;  // 0 once it has landed
  float lifts_in = 0;
  Vec3 landing;     // midway between heel and ball, as it lands
  float slack = 0;  // how much straighter the leg could be then, in metres
};

struct GaitCues {
  std::array<StepCue, kLegCount> feet;
  // How fast the ground would have to pass for the planted feet not to slide, in model space.
  Vec3 stride_velocity;
};

class Gait {
 public:
  // `character` must outlive it.
  explicit Gait(const Character& character);

  GaitCues cues(const Playback& playback) const;

 private:
  // A stretch of a clip in which the heel, the ball or both bear on the ground.
  struct Stance {
    Interval time;
    Vec3 landing;
    float slack = 0;
  };
  using Stances = std::vector<Stance>;

  static Stance stance_of(const Character& character, const Clip& clip, const Leg& leg,
                          Interval time);
  static Stances find_stances(const Character& character, const Clip& clip, std::size_t leg);
  static StepCue cue_of(const Clip& clip, const Stances& stances, float time, float rate);

  const Character* character_;
  std::vector<std::array<Stances, kLegCount>> stances_;  // by clip
};

}  // namespace surefoot
