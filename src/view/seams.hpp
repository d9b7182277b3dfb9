#pragma once

#include <span>

#include "evidence/events.hpp"
#include "surefoot/view.hpp"
#include "view/feet/ground.hpp"
#include "view/smoothing.hpp"

namespace surefoot {

// Lets the lab put its own code between the view's stages, as a Stepper does for the step's.
// `displayed` is the frame so far.
class ViewSeams {
 public:
  virtual ~ViewSeams() = default;

  virtual void after_smoothing(const Displayed& displayed, RootSmoothing& smoothing) = 0;
  virtual void after_root(Displayed& displayed) = 0;
  virtual void after_pose(const Displayed& displayed, std::span<Transform> joints) = 0;
  // `last` are the holds of the frame before.
  virtual void before_ik(const Displayed& displayed, const FootHolds& last, Carriage& carriage) = 0;
  virtual void after_ik(const Displayed& displayed, const FootHolds& holds,
                        std::span<Transform> joints) = 0;
};

}  // namespace surefoot
