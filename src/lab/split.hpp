// The arrangement that Surefoot replaces, as a baseline: root motion on the client, kinematics on
// the server. Both run the same state machine and the same mover on the same inputs.
#pragma once

#include "surefoot/step.hpp"

namespace surefoot {

// Moves at the mean speed of the clips that its state is playing, never reading their root curves.
// A one-shot goes along its clip's mean direction. A loop goes where the character faces if it
// turns to face its move, and otherwise where the stick points, with the same easing as the
// client's blend.
class KinematicStepper : public Stepper {
 public:
  State advance(const StepContext& context, const State& state, const Input& input,
                const Effects& effects) const override;
};

// Moves by root motion, and lets an error of up to 2 cm stand.
class TolerantStepper : public Stepper {
 public:
  bool agrees(const State& predicted, const State& authoritative) const override;
};

}  // namespace surefoot
