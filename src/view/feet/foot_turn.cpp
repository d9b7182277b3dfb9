// Which way a foot points: its twist, its pitch and its tilt to the ground.
#include "view/feet/foot.hpp"

namespace surefoot {
namespace {

// A held foot twists against its leg this far before it pivots, and no further than the limit.
constexpr float kEasyTwist = 33 * kDegree;
constexpr float kMaxTwist = 43 * kDegree;
// Only a jerk that gives the heel no time to come up can reach this.
constexpr float kMaxFlatTwist = 65 * kDegree;
constexpr float kPivotStiffness = 70;

// A flat foot must not turn, or its heel would slide. When this twist is near, the heel comes up
// this high, and the foot pivots on its ball.
constexpr float kHeelUpTwist = 41 * kDegree;
constexpr float kPivotHeelHeight = 0.045F;

Quat tilt_to(Vec3 gradient) {
  return rotation_between(kUp, kUp - gradient);
}

}  // namespace

void GroundedFoot::turn(const FootFrame& frame, float animated_heading) {
  if (!held_) {
    twist_.velocity = twist_.velocity * twist_.value > 0 && std::abs(twist_.value) > kEasyTwist
                          ? 0
                          : twist_.velocity;
    twist_.follow(landing_twist_, std::min(landing_stiffness(), kQuickStiffness), frame.seconds);
    twist_rate_ = 0;
    return;
  }

  float twist = wrap_angle(heading_ - animated_heading);
  twist_rate_ = (twist - twist_.value) / frame.seconds;
  const bool flat =
      frame.marks.heel && frame.marks.ball && std::max(heel_height_, ball_height_) < kHoldHeight;
  if (!flat) {
    const float easy = std::clamp(twist, -kEasyTwist, kEasyTwist);
    twist = easy + (twist - easy) * halved(kPivotStiffness * frame.seconds);
  }
  const float most = flat ? kMaxFlatTwist : std::max(kMaxTwist, std::abs(twist_.value));
  twist_.drag_to(std::clamp(twist, -most, most), frame.seconds);
}

Quat GroundedFoot::orient(const FootFrame& frame, const Sole& animated) {
  const Vec3 sideways = frame.ankle.rotation * sideways_;
  const float animated_heading = heading(sideways);
  turn(frame, animated_heading);
  heading_ = animated_heading + twist_.value;

  // A marked point must not hang above the other one. The foot pitches about its own axis: about a
  // level one, a sole that leans on its edge would swing its heel sideways as it came down.
  const Vec3 along = animated.ball - animated.heel;
  const Vec3 ahead = normalised(cross(sideways, kUp), kForward);
  const float pitch = arc_tangent(dot(along, cross(sideways, ahead)), std::abs(dot(along, ahead)));
  const Marks down = pressed(frame);
  // Once the foot is held there is no hurry, and a heel that slammed down would lock the knee.
  heel_down_.follow(down.heel ? 1 : 0, down.heel && !held_ ? kTightStiffness : kQuickStiffness,
                    frame.seconds);
  ball_down_.follow(down.ball ? 1 : 0, down.ball ? kTightStiffness : kQuickStiffness,
                    frame.seconds);
  const float flattened = pitch * (1 - (pitch > 0 ? heel_down_ : ball_down_).value);

  const bool pivots =
      held_ && frame.marks.ball && std::abs(twist_.value + twist_rate_ * kForesight) > kHeelUpTwist;
  const float raised = kPivotHeelHeight / std::max(length(along), 2 * kPivotHeelHeight);
  raise_.follow(pivots ? std::max(raised - flattened, 0.0F) : 0, kTightStiffness, frame.seconds);
  pitch_ = flattened + raise_.value - pitch;

  gradient_.follow(foothold_.gradient, held_ ? kQuickStiffness : landing_stiffness(),
                   frame.seconds);
  return tilt_to(gradient_.value) * rotation_about(kUp, twist_.value) *
         rotation_about(sideways, pitch_) * frame.ankle.rotation;
}

}  // namespace surefoot
