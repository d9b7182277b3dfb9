// A capture keeps of a displayed pose only the states that it came from and five points on each
// leg. This puts the whole pose together again from those.
#pragma once

#include <vector>

#include "asset/character.hpp"
#include "evidence/events.hpp"
#include "surefoot/pose.hpp"

namespace surefoot::report {

// Its poses are in local space, and hold until the next call.
class ShownPoser {
 public:
  // `world` may be null. If not, it must outlive the poser.
  ShownPoser(CharacterPtr character, int tick_rate, const World* world);

  std::span<const Transform> pose(const State& state);

  // The pose of the frame's states, with the hips and the legs moved to where they were displayed.
  std::span<const Transform> pose(const FrameEvent& frame);

  // Whether the last frame's states gave the very pose that its peer had, before any IK.
  bool matched() const { return matched_; }

 private:
  void move(JointIndex joint, const Transform& change);
  void fit_hips(const BothLegs& shown);
  void fit_leg(const Leg& leg, const LegPoints& shown);
  void lift_toes(std::size_t side, const FrameEvent& frame);

  CharacterPtr character_;
  const World* world_;
  int tick_rate_;
  Poser poser_;
  std::vector<Transform> joints_;
  std::vector<bool> moved_;
  std::vector<Vec3> toe_directions_;  // for each leg, in its toe's space
  bool matched_ = true;
};

}  // namespace surefoot::report
