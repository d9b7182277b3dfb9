#include "lab/mannequin/footwork.hpp"

#include <utility>

namespace surefoot::mannequin {
namespace {

// Shares of a swing.
constexpr float kEarly = 1.0F / 3;
constexpr float kLate = 0.8F;
constexpr float kReadyToLand = 0.92F;
constexpr float kToesRelax = 0.7F;

// A foot is already coming flat when it lands, from this many times its landing pitch.
constexpr float kReadyPitch = 1.15F;

// A heel rises slowly and then fast: this far through its time, it has this share of its pitch.
constexpr Knot kHeelRise{0.65F, 0.36F};

Curve pitch_curve(const std::vector<Footprint>& prints) {
  std::vector<Knot> knots;
  for (std::size_t index = 0; index < prints.size(); ++index) {
    const Footprint& print = prints[index];
    knots.insert(knots.end(), {{print.lands, print.landing_pitch},
                               {print.flattens, 0},
                               {print.rolls, 0},
                               {mix(print.rolls, print.lifts, kHeelRise.time),
                                print.lifting_pitch * kHeelRise.value},
                               {print.lifts, print.lifting_pitch}});

    if (index + 1 < prints.size()) {
      const Footprint& next = prints[index + 1];
      knots.insert(
          knots.end(),
          {{mix(print.lifts, next.lands, print.swing.most_pitch_at), print.swing.most_pitch},
           {mix(print.lifts, next.lands, kReadyToLand), next.landing_pitch * kReadyPitch}});
    }
  }
  return Curve(std::move(knots));
}

Curve height_curve(const std::vector<Footprint>& prints) {
  std::vector<Knot> knots{{prints.front().lands, 0}};
  for (std::size_t index = 1; index < prints.size(); ++index) {
    const Swing& swing = prints[index - 1].swing;
    const float lifts = prints[index - 1].lifts;
    const float lands = prints[index].lands;
    knots.insert(knots.end(), {{lifts, 0},
                               {mix(lifts, lands, kEarly), swing.early_height},
                               {mix(lifts, lands, kLate), swing.late_height},
                               {lands, 0}});
  }
  return Curve(std::move(knots));
}

// The share of its length that a swing has covered. Speed and acceleration start and end at zero.
float covered(const Swing& swing, float share) {
  const Curve speed({{0, 0}, {swing.speeding, 1}, {1 - swing.slowing, 1}, {1, 0}});
  return speed.area_to(share) / speed.area_to(1);
}

// Where the ankle is when the foot is turned to `angles` with `pivot` still on its print.
Vec3 ankle_over(const Footprint& print, Vec3 pivot, const Angles& angles) {
  return print.place + turned(horizontal(pivot), print.yaw * kDegree) - to_rotation(angles) * pivot;
}

Vec3 pivot_at(float pitch) {
  return pitch < 0 ? kHeel : kBall;
}

}  // namespace

Footwork::Footwork(std::vector<Footprint> prints, Pace pace)
    : prints_(std::move(prints)),
      pace_(std::move(pace)),
      pitch_(pitch_curve(prints_)),
      height_(height_curve(prints_)) {}

Foot Footwork::at(float seconds) const {
  std::size_t index = 0;
  while (index + 1 < prints_.size() && prints_[index + 1].lands <= seconds) {
    ++index;
  }

  const Footprint& print = prints_[index];
  if (seconds > print.lifts && index + 1 < prints_.size()) {
    return swinging(print, prints_[index + 1], seconds);
  }

  const Angles angles{print.yaw, pitch_.at(seconds)};
  return {ankle_over(print, pivot_at(angles.pitch), angles), angles, std::max(angles.pitch, 0.0F)};
}

// The foot fades from pivoting on one print to pivoting on the next, so nothing jumps at either.
Foot Footwork::swinging(const Footprint& from, const Footprint& to, float seconds) const {
  const float start = pace_(from.lifts);
  const float progress = covered(from.swing, (pace_(seconds) - start) / (pace_(to.lands) - start));
  const Angles angles{mix(from.yaw, to.yaw, progress), pitch_.at(seconds)};
  const Vec3 ankle = mix(ankle_over(from, pivot_at(from.lifting_pitch), angles),
                         ankle_over(to, pivot_at(to.landing_pitch), angles), progress);

  const float share = (seconds - from.lifts) / (to.lands - from.lifts);
  const float leaving = 1 - smoothstep(share / kToesRelax);
  const float arriving = to.landing_pitch > 0 ? 1 - smoothstep((1 - share) / kToesRelax) : 0;
  return {ankle + kUp * height_.at(seconds), angles,
          std::max(angles.pitch, 0.0F) * (leaving + arriving)};
}

}  // namespace surefoot::mannequin
