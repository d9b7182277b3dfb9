#pragma once

#include <optional>
#include <vector>

#include "lab/faults/fault.hpp"
#include "view/seams.hpp"

namespace surefoot {

// Bugs between the view's stages. All that comes after one works on what it left.
class FaultyView : public ViewSeams {
 public:
  FaultyView(const Fault& fault, std::vector<CharacterPtr> characters)
      : fault_(fault), trigger_(fault), characters_(std::move(characters)) {}

  void after_smoothing(const Displayed& displayed, RootSmoothing& smoothing) override;
  void after_root(Displayed& displayed) override;
  void after_pose(const Displayed& displayed, std::span<Transform> joints) override;
  void before_ik(const Displayed& displayed, const FootHolds& last, Carriage& carriage) override;
  void after_ik(const Displayed& displayed, const FootHolds& holds,
                std::span<Transform> joints) override;

 private:
  bool is_armed(Bug bug, const Displayed& displayed) const;
  bool concerns(Bug bug, const Displayed& displayed) const;
  float root_metres() const;
  float foot_metres() const;

  Fault fault_;
  Trigger trigger_;
  std::vector<CharacterPtr> characters_;

  std::optional<Position> last_root_;
  bool frozen_ = false;
  std::vector<Transform> last_pose_;
  Vec3 lock_error_;
  std::optional<std::size_t> shifted_leg_;
};

}  // namespace surefoot
