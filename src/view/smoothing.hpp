// When what is known of the past changes, the display keeps the difference and lets it decay.
#pragma once

#include <span>
#include <vector>

#include "view/spring.hpp"

namespace surefoot {

class RootSmoothing {
 public:
  // The display was `shift` and `turn` away from where it would now have been.
  void absorb(Vec3 shift, float turn);
  void decay(float seconds, bool owned);
  // The offset is in a platform's space, and that has turned.
  void turn_by(float yaw) { turn_spring(shift_, yaw); }

  const Spring<Vec3>& shift() const { return shift_; }
  const Spring<float>& turn() const { return turn_; }

 private:
  Spring<Vec3> shift_;
  Spring<float> turn_;
};

// The same for each joint, relative to its parent.
class PoseSmoothing {
 public:
  explicit PoseSmoothing(std::size_t joint_count) : offsets_(joint_count) {}

  void absorb(std::span<const Transform> shown, std::span<const Transform> revised);
  void clear();

  // Decays the offsets and adds them to `joints`. Returns false if there were none.
  bool apply(float seconds, std::span<Transform> joints);

 private:
  struct Offset {
    Spring<Vec3> rotation;  // axis times angle
    Spring<Vec3> translation;
  };

  std::vector<Offset> offsets_;
  float seconds_left_ = 0;
};

}  // namespace surefoot
