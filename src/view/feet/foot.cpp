#include "view/feet/foot.hpp"

#include "view/feet/foothold.hpp"

namespace surefoot {
namespace {

// A marked point that is lower than this is held. Any higher, and its motion reads as a step.
constexpr float kHoldHeight = 0.024F;

// A held foot twists against its leg this far before it pivots, and never past the limit.
constexpr float kEasyTwist = 33 * kDegree;
constexpr float kMaxTwist = 43 * kDegree;
constexpr float kHeelUpTwist = 41 * kDegree;
// Only a jerk that gives the heel no time to come up can reach this.
constexpr float kMaxFlatTwist = 65 * kDegree;
constexpr float kPivotStiffness = 70;
// The heel comes up this high to pivot on the ball, and starts to this long before it must.
constexpr float kPivotHeelHeight = 0.045F;
constexpr float kForesight = 0.04F;

// Offsets from the animated foot, in leg lengths: one that a standing character tidies away, and
// one that cannot be held.
constexpr float kUntidyOffset = 0.26F;
constexpr float kMaxOffset = 0.7F;
// How far from its hip a crouch can still reach a foot, also in leg lengths.
constexpr float kMaxStretch = 1.35F;
constexpr float kUntidyTwist = 38 * kDegree;
// A level foot with one end this far above the ground is across an edge.
constexpr float kStraddleHeight = 0.08F;
constexpr float kStraddleSeconds = 0.5F;
constexpr float kStandingSeconds = 0.7F;
// A body that has been still for this long is fussier about its feet.
constexpr float kRestSeconds = 0.6F;
constexpr float kRestedTolerance = 0.4F;
constexpr float kStill = 0.1F;  // m/s, and rad/s

// A foot that is let go keeps up to this speed against the animated one. Any more is braked hard.
constexpr float kMaxDrift = 2;

// A recovery step takes longer the further it goes.
constexpr float kStepSeconds = 0.16F;
constexpr float kStepSecondsPerLeg = 0.08F;
constexpr float kStepDescent = 0.58F;  // the share of it that is spent coming down
constexpr float kStepHeight = 0.04F;

// A landing is moved by at most this many leg lengths to make up for slip.
constexpr float kMaxStrideWarp = 0.23F;
constexpr float kMaxTwistWarp = 25 * kDegree;
constexpr float kMaxWarpedStance = 0.5F;
// On a slope the downhill foot is the one out of reach, so a walker lands this many leg lengths
// further uphill for each unit of gradient.
constexpr float kUphillBias = 0.26F;
constexpr float kWalkingSpeed = 1.2F;
// On stairs a foot settles on its tread this long before it lands, and keeps to it unless the
// animation wants it this many leg lengths away. Stairs show as ground unlike the ramp.
constexpr float kCommitSeconds = 0.1F;
constexpr float kMaxFootholdShift = 0.4F;
constexpr float kSteppedGradient = 0.15F;
constexpr float kMaxSteerSpeed = 4;
// Landings further off than this are not planned for.
constexpr float kPlanningSeconds = 0.8F;

constexpr float kLooseStiffness = 12;
constexpr float kReturnStiffness = 20;
constexpr float kMaxReturnSpeed = 4;
constexpr float kQuickStiffness = 40;
constexpr float kTightStiffness = 70;

// At this height in leg lengths, a foot ignores this share of the slope under it.
constexpr float kHighFoot = 0.55F;
constexpr float kHighFootFreedom = 0.7F;

constexpr float kHurdleForesight = 0.08F;
// A foot that is found inside a stair comes out no faster than this.
constexpr float kMaxEscapeSpeed = 6;

Quat tilt_to(Vec3 gradient) {
  return rotation_between(kUp, kUp - gradient);
}

float height_over(const GroundProbe& ground, Vec3 point) {
  constexpr float kOutOfReach = 1;
  const std::optional<Patch> patch = ground.near(point);
  if (!patch) {
    return kOutOfReach;
  }
  return (point.y - patch->point.y) / length(kUp - patch->gradient);
}

}  // namespace

GroundedFoot::GroundedFoot(const Leg& leg, float leg_length)
    : leg_(&leg), leg_length_(leg_length), sideways_(sideways_of(leg)) {}

void GroundedFoot::start(const FootFrame& frame) {
  *this = GroundedFoot(*leg_, leg_length_);
  sole_ = sole_of(frame.ankle);
  plan(frame, sole_);
  offset_.value = landing_offset_;
  gradient_.value = foothold_.gradient;
  terrain_.value = foothold_.point.y - frame.ramp.height_at(foothold_.point);
  sole_ = {sole_.heel + offset_.value, sole_.ball + offset_.value};
}

Marks GroundedFoot::pressed(const FootFrame& frame) const {
  if (step_left_ > kMarkForesight) {
    return {};
  }
  return {frame.marks.heel || frame.marks_soon.heel, frame.marks.ball || frame.marks_soon.ball};
}

bool GroundedFoot::needs_step(const FootFrame& frame) const {
  const Vec3 ahead = frame.carriage.velocity * kForesight;
  const Vec3 hip = frame.hip + frame.ramp.under(ahead);
  const Vec3 ankle = frame.ankle.translation + (sole_.middle() - sole_of(frame.ankle).middle());
  const float untidiness = length(offset_.value - landing_offset_);
  const bool strained =
      untidiness > kUntidyOffset * leg_length_ && distance(hip, ankle) > kMaxStretch * leg_length_;
  if (strained || untidiness > kMaxOffset * leg_length_) {
    return frame.cue.lifts_in > kForesight;
  }
  const bool straddles = frame.marks.heel && frame.marks.ball &&
                         std::max(heel_height_, ball_height_) > kStraddleHeight &&
                         std::abs(sole_.heel.y - sole_.ball.y) < kStraddleHeight;
  if (straddles && frame.cue.lifts_in > kStraddleSeconds) {
    return true;
  }
  const float tolerance = rested_ > kRestSeconds ? kRestedTolerance : 1;
  return frame.other_is_firm && frame.cue.lifts_in > kStandingSeconds &&
         (untidiness > tolerance * kUntidyOffset * leg_length_ ||
          std::abs(twist_.value) > tolerance * kUntidyTwist);
}

void GroundedFoot::begin_step() {
  step_seconds_ =
      kStepSeconds + kStepSecondsPerLeg * length(offset_.value - landing_offset_) / leg_length_;
  step_left_ = step_seconds_;
}

// The nearer the landing, the harder a spring must pull to be there in time.
float GroundedFoot::landing_stiffness() const {
  return std::clamp(4 / (lands_in_ + 0.02F), kLooseStiffness, kTightStiffness);
}

void GroundedFoot::plan(const FootFrame& frame, const Sole& animated) {
  const Carriage& carriage = frame.carriage;
  const bool marked = frame.marks.any();
  lands_in_ = marked ? std::max(step_left_ - kMarkForesight, 0.0F)
                     : std::max(frame.cue.lands_in, frame.seconds);

  if (!frame.follows_ground || lands_in_ > kPlanningSeconds) {
    landing_offset_ = {};
    landing_twist_ = 0;
    foothold_shift_ = {};
    commitment_ = 0;
    const Vec3 below = frame.ramp.under(sole_.middle());
    foothold_ = {below, frame.ramp.gradient};
    return;
  }

  // Stride warping: land as far ahead of the animated foot as the slip will leave it behind.
  const float stance = std::clamp(frame.cue.lifts_in - lands_in_, 0.0F, kMaxWarpedStance);
  const float pace = saturate(length(carriage.velocity) / kWalkingSpeed);
  const Vec3 warp = clamp_length(frame.slip * (stance / 2), kMaxStrideWarp * leg_length_) +
                    frame.ramp.gradient * (kUphillBias * leg_length_ * pace);

  landing_twist_ = std::clamp(carriage.yaw_rate * (stance / 2), -kMaxTwistWarp, kMaxTwistWarp);

  // The clips say where it lands from afar; its own motion says it better at the end.
  const float yaw = carriage.yaw + carriage.yaw_rate * std::min(lands_in_, 0.1F);
  const Vec3 far = carriage.velocity * lands_in_ + turned(frame.cue.landing, yaw);
  const Vec3 near = animated.middle() + (velocity_ - offset_.velocity) * (lands_in_ / 2);
  const float remoteness = marked ? 0 : smoothstep(frame.cue.lands_in / 0.1F);
  const Vec3 wanted = horizontal(mix(near, far, remoteness)) + warp;

  const Vec3 ahead = cross(frame.ankle.rotation * sideways_, kUp);
  const Vec3 sole = turned(normalised(ahead), twist_.value) * distance(leg_->heel, leg_->ball);
  const bool on_steps = distance(foothold_.gradient, frame.ramp.gradient) > kSteppedGradient;
  const bool stays = on_steps && lands_in_ < kCommitSeconds &&
                     length(horizontal(foothold_.point - wanted)) < kMaxFootholdShift * leg_length_;
  if (!stays || commitment_ == 0) {
    foothold_ = find_foothold(frame.ground, frame.ramp, wanted, sole, foothold_shift_);
  }
  commitment_ =
      stays ? std::min(1 - lands_in_ / kCommitSeconds, commitment_ + frame.seconds / kCommitSeconds)
            : 0;
  foothold_shift_ = horizontal(foothold_.point - wanted);
  landing_offset_ = warp + foothold_shift_;
}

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

  // A marked point must not hang above the other one.
  const Vec3 along = animated.ball - animated.heel;
  const float pitch = arc_tangent(-along.y, length(horizontal(along)));
  const Marks down = pressed(frame);
  heel_down_.follow(down.heel ? 1 : 0, down.heel ? kTightStiffness : kQuickStiffness,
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
         rotation_about(normalised(horizontal(sideways), kLeft), pitch_) * frame.ankle.rotation;
}

// The height of the sole's middle if its own ground were the ramp.
float GroundedFoot::ride_height(const FootFrame& frame, const Sole& animated, Vec3 middle,
                                Vec3 half) const {
  const float animated_height = std::max(std::min(animated.heel.y, animated.ball.y), 0.0F);
  const float above_lowest = std::abs(half.y - dot(gradient_.value, half));
  const float height = animated_height * (1 - press_.value);

  // A foot that is kicked high clears the ground as it is, and would only fold its leg by rising.
  const float heed = 1 - kHighFootFreedom * smoothstep(height / (kHighFoot * leg_length_));
  const float rise = dot(frame.ramp.gradient, middle);
  return frame.ramp.point.y + rise * heed + above_lowest + height + lift_.value;
}

// `half` is from the middle of the sole to its ball. Returns the middle.
Vec3 GroundedFoot::hold(const FootFrame& frame, const Sole& animated, Vec3 half) {
  on_ball_ = frame.marks.ball && (!frame.marks.heel || ball_height_ < kHoldHeight);
  Vec3 middle = on_ball_ ? sole_.ball - half : sole_.heel + half;

  const std::optional<Patch> heel = frame.ground.near(middle - half);
  const std::optional<Patch> ball = frame.ground.near(middle + half);
  const Patch& fallback = heel ? *heel : ball ? *ball : foothold_;
  foothold_ = heel && ball ? bridge(*heel, *ball) : fallback;
  const float resting = std::max((heel ? *heel : fallback).height_at(middle - half) + half.y,
                                 (ball ? *ball : fallback).height_at(middle + half) - half.y);

  gap_.follow(0, kTightStiffness, frame.seconds);
  if (gap_.value < 0) {
    gap_ = {};
  }
  // On a slope, to move straight up or down is also to move along it.
  const Vec3 normal = normalised(kUp - foothold_.gradient);
  middle += normal * ((resting + gap_.value + lift_.value - middle.y) * normal.y);

  offset_.drag_to(horizontal(middle - animated.middle()), frame.seconds);
  const Vec3 drift = offset_.velocity;
  offset_.velocity = clamp_length(drift, kMaxDrift);
  terrain_ = {middle.y - ride_height(frame, animated, middle, half)};
  hurdle_ = {};
  steer_ = {{}, drift - offset_.velocity};
  commitment_ = 0;
  return middle;
}

// How far the foot must rise to pass over what lies between it and its landing.
float GroundedFoot::obstacle_height(const FootFrame& frame, Vec3 middle, Vec3 half) const {
  const float way_left = length(horizontal(foothold_.point - middle));
  float most = 0;
  for (const float seconds : {0.0F, kHurdleForesight / 2, kHurdleForesight}) {
    const Vec3 ahead = clamp_length(horizontal(velocity_) * seconds, way_left);
    const Vec3 then = middle + ahead + kUp * dot(frame.ramp.gradient, ahead);
    for (const Vec3 point : {then - half, then + half}) {
      if (const std::optional<Patch> patch = frame.ground.near(point)) {
        most = std::max(most, patch->point.y - point.y);
      }
    }
  }
  return most;
}

// Springs lag, and a few centimetres would miss a tread.
void GroundedFoot::steer(const FootFrame& frame, Vec3 middle) {
  if (commitment_ == 0) {
    steer_.follow({}, kQuickStiffness, frame.seconds);
    return;
  }

  Vec3 miss = foothold_.point - middle;
  miss.y = foothold_.point.y - (frame.ramp.height_at(middle) + terrain_.value);
  const Vec3 next =
      mix(steer_.value, miss, saturate(smoothstep(commitment_) * frame.seconds * kTightStiffness));
  steer_ = {steer_.value + clamp_length(next - steer_.value, kMaxSteerSpeed * frame.seconds)};
}

Vec3 GroundedFoot::swing(const FootFrame& frame, const Sole& animated, Vec3 half) {
  const float stiffness = landing_stiffness();
  const Vec3 offset_before = offset_.value;
  offset_.follow(landing_offset_, std::clamp(stiffness, kReturnStiffness, kQuickStiffness),
                 frame.seconds);
  offset_.value =
      offset_before + clamp_length(offset_.value - offset_before, kMaxReturnSpeed * frame.seconds);
  offset_.velocity = clamp_length(offset_.velocity, kMaxReturnSpeed);
  terrain_.follow(foothold_.point.y - frame.ramp.height_at(foothold_.point), stiffness,
                  frame.seconds);

  Vec3 middle = animated.middle() + offset_.value;
  middle.y = ride_height(frame, animated, middle, half) + terrain_.value;
  steer(frame, middle);
  middle += steer_.value;

  const float obstacle = obstacle_height(frame, middle - kUp * lift_.value, half);
  const float haste = obstacle < hurdle_.value ? 1 + commitment_ : 1;
  hurdle_.follow(obstacle, std::max(stiffness, kQuickStiffness) * haste, frame.seconds);

  const Vec3 raised = middle + kUp * hurdle_.value;
  const float depth =
      -std::min(height_over(frame.ground, raised - half), height_over(frame.ground, raised + half));
  if (depth > 0) {
    hurdle_.value += std::min(depth, kMaxEscapeSpeed * frame.seconds);
    hurdle_.velocity = std::max(hurdle_.velocity, 0.0F);
  }
  return middle + kUp * hurdle_.value;
}

Transform GroundedFoot::aim(const FootFrame& frame, Vec3 moved) {
  sole_ = {sole_.heel - moved, sole_.ball - moved};
  foothold_.point -= moved;
  const Sole animated = sole_of(frame.ankle);

  const bool marked = frame.marks.any();
  const bool still =
      length(frame.carriage.velocity) < kStill && std::abs(frame.carriage.yaw_rate) < kStill;
  rested_ = still ? rested_ + frame.seconds : 0;
  held_ = held_ && marked;
  step_left_ = marked ? step_left_ - frame.seconds : 0;
  if (is_firm() && needs_step(frame)) {
    begin_step();
  }
  lift_.follow(step_left_ > step_seconds_ * kStepDescent ? kStepHeight : 0, kQuickStiffness,
               frame.seconds);
  const bool down = pressed(frame).any();
  press_.follow(down ? 1 : 0, down ? kTightStiffness : kQuickStiffness, frame.seconds);

  if (held_) {
    lands_in_ = 0;
  } else {
    plan(frame, animated);
  }
  const Quat rotation = orient(frame, animated);
  const Vec3 half = rotation * (leg_->ball - leg_->heel) / 2;
  const Vec3 middle = held_ ? hold(frame, animated, half) : swing(frame, animated, half);
  return {rotation, middle - rotation * mix(leg_->heel, leg_->ball, 0.5F)};
}

void GroundedFoot::settle(const FootFrame& frame, const Transform& ankle) {
  const Sole sole = sole_of(ankle);
  velocity_ = (sole.middle() - sole_.middle()) / frame.seconds;
  sole_ = sole;
  heel_height_ = height_over(frame.ground, sole.heel);
  ball_height_ = height_over(frame.ground, sole.ball);

  const bool touches = (frame.marks.heel && heel_height_ < kHoldHeight) ||
                       (frame.marks.ball && ball_height_ < kHoldHeight);
  if (!held_) {
    gap_.drag_to(std::min(heel_height_, ball_height_) - lift_.value, frame.seconds);
    gap_.velocity = std::min(gap_.velocity, 0.0F);
  } else if (std::min(heel_height_, ball_height_) >= kHoldHeight && step_left_ <= 0) {
    // The leg could not reach, and has lifted the foot.
    begin_step();
    lift_.value = std::min({heel_height_, ball_height_, kStepHeight});
  }
  on_ball_ = held_ ? on_ball_ : frame.marks.ball;
  held_ = touches;
}

}  // namespace surefoot
