// The arrangement that Surefoot replaces, as a baseline: root motion on the client, kinematics on
// the server. Both run the same state machine and the same mover on the same inputs.
#pragma once

#include "surefoot/step.hpp"

namespace surefoot {

// Moves at the mean velocity of the clips that its state is playing, never reading their root
// curves. The stick drives it through the client's own blend parameters, so the two ends speed up,
// turn and reverse alike, and differ only by what a mean leaves out.
class KinematicStepper : public Stepper {
 public:
  State advance(const StepContext& context, const State& state, const Input& input,
                const Effects& effects, StepTrace& trace) const override;
};

// Moves by root motion, and lets an error of up to 2 cm stand.
class TolerantStepper : public Stepper {
 public:
  bool agrees(const State& predicted, const State& authoritative) const override;
};

}  // namespace surefoot
