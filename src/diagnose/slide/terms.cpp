#include "diagnose/slide/terms.hpp"

#include "math/quantise.hpp"
#include "math/rotation.hpp"
#include "step/stages.hpp"

namespace surefoot::sliding {
namespace {

constexpr double kCentimetres = 100;
// A root that is this many metres from where its velocity leads has been revised.
constexpr float kLeastRevision = 2e-4F;

// The machine and the blend never look at the level.
class NoWorld : public World {
 public:
  std::optional<GroundHit> cast_down(Position /*from*/, float /*reach*/,
                                     const WorldQuery& /*query*/) const override {
    return std::nullopt;
  }
  std::size_t overlap(const Capsule& /*capsule*/, std::span<Contact> /*contacts*/,
                      const WorldQuery& /*query*/) const override {
    return 0;
  }
};

Vec3& term(Terms& terms, SlideCause cause) {
  return terms[static_cast<std::size_t>(cause)];
}

float ticks_between(TickTime from, TickTime to) {
  return static_cast<float>(to.tick - from.tick) + (to.fraction - from.fraction);
}

// Whether `now` has another state than `before` had for some tick.
bool contradicts(const FrameEvent& before, const FrameEvent& now) {
  const auto differ = [](const State& a, const State& b) { return a.tick == b.tick && a != b; };
  return differ(before.from, now.from) || differ(before.to, now.to) || differ(before.to, now.from);
}

// Who answers for the capsule going otherwise than the root motion of the clips that played.
SlideCause cause_of_surplus(const State& state, bool altered) {
  constexpr std::array<std::int16_t, 2> kStill{};
  if (state.blocked != 0 || state.push != kStill) {
    return SlideCause::kStride;
  }
  if (state.carry != kStill || (state.grounded == 0 && state.record_count > 0)) {
    return SlideCause::kBlending;
  }
  return altered && state.grounded != 0 ? SlideCause::kCodec : SlideCause::kStride;
}

// The mover keeps the speed along a slope. This is the travel as it would be on the level.
Vec3 levelled(Vec3 travel, const State& state) {
  const Vec3 velocity = metres_per_second(state.velocity);
  const float level_speed = length(horizontal(velocity));
  const bool on_slope = state.grounded != 0 && level_speed > 0;
  return horizontal(travel) * (on_slope ? length(velocity) / level_speed : 1);
}

}  // namespace

Analyst::Analyst(const Character& character, int tick_rate)
    : character_(&character),
      tick_rate_(tick_rate),
      evaluator_(character, tick_rate),
      joints_(character.skeleton.parents.size()) {}

BothLegs Analyst::feet_at(const Instant& instant) {
  evaluator_.evaluate(instant, joints_);

  const std::vector<JointIndex>& parents = character_->skeleton.parents;
  BothLegs legs;
  for (std::size_t side = 0; side < kLegCount; ++side) {
    const Leg& leg = character_->rig.legs[side];
    Transform ankle = joints_[leg.ankle];
    for (JointIndex joint = parents[leg.ankle]; joint != kNoJoint; joint = parents[joint]) {
      ankle = joints_[joint] * ankle;
    }
    legs[side].heel = ankle * leg.heel;
    legs[side].ball = ankle * leg.ball;
  }
  return legs;
}

bool Analyst::animation_follows(const State& from, const State& to) const {
  // Observers are not told of effects, and the machine and the blend can read what those do.
  const bool shoved = to.push != std::array<std::int16_t, 2>{} || to.grounded != from.grounded;
  if (shoved || to.teleports != from.teleports) {
    return true;
  }

  const NoWorld world;
  const StepContext context{*character_, world, tick_rate_};
  State next = from;
  const ExpressionInputs inputs = begin_tick(context, to.input, {}, next);
  run_machine(context, inputs, next);
  run_blend(context, inputs, next);
  return next.state != to.state || (next.phase == to.phase && next.parameters == to.parameters);
}

Instant Analyst::instant_of(const FrameEvent& frame) const {
  return instant_between(*character_, frame.from, frame.to, frame.fraction, tick_rate_);
}

Analyst::Passage Analyst::passage(const Shown& before, const Shown& now) const {
  const FrameEvent& old = before.frame;
  const FrameEvent& frame = now.frame;
  const auto rate = static_cast<float>(tick_rate_);
  float seconds = std::clamp(ticks_between(old.time, frame.time) / rate, 0.0F, 1.0F);

  const Vec3 moved = (frame.from.position - old.from.position) +
                     (frame.simulated_offset - old.simulated_offset) + (frame.ride - old.ride) -
                     carried_at(frame, -old.smoothing);
  const bool jumped = distance(moved, frame.velocity * seconds) > kLeastRevision;
  if (!jumped && !contradicts(old, frame)) {
    return {seconds, instant_of(old), old.simulated_yaw + old.ride_yaw + frame.carried_yaw, false};
  }

  // A view that has fallen far behind skips ahead, and plays only a frame's worth.
  const auto frame_seconds = static_cast<float>(std::clamp(now.time - before.time, 0.0, 1.0));
  seconds = seconds > 2 * frame_seconds ? frame_seconds : seconds;

  const auto span = static_cast<float>(std::max(frame.to.tick - frame.from.tick, 1));
  const float fraction = saturate(frame.fraction) - seconds * rate / span;
  const float turn = radians_from_angle(static_cast<Angle>(frame.to.yaw - frame.from.yaw));

  // Before the frame's own two states, the first of them is played backwards.
  Instant from = instant_between(*character_, frame.from, frame.to, fraction, tick_rate_);
  if (fraction < 0) {
    from = instant_later(*character_, from, fraction * span / rate, tick_rate_);
    for (LiveRecord& live : from.live) {
      live.age = std::max(live.age, 0.0F);
    }
  }
  const float steered = turn * seconds * rate / span - frame.carried_yaw;
  return {seconds, from, frame.simulated_yaw + frame.ride_yaw - steered, true};
}

// `to`'s state and parameters, at the phase and the clock that the passage started from.
Playback Analyst::played_from(const Passage& passage, const Playback& to) const {
  const Playback& start = passage.from.playback;
  Playback from = Blend(*character_, to).advanced(to, -passage.seconds);
  if (start.state != to.state) {
    return from;
  }

  if (character_->graph.states[to.state].loops) {
    from.passes = start.passes + static_cast<double>(round_to_int(from.passes - start.passes));
  } else if (start.passes <= to.passes) {
    from.passes = start.passes;
  }
  return from;
}

FootTerms Analyst::split(Shown& before, Shown& now, bool altered) {
  const FrameEvent& old = before.frame;
  const FrameEvent& frame = now.frame;
  const Passage passed = passage(before, now);
  const Instant instant = instant_of(frame);
  const BothLegs raw_from = before.raw && !passed.revised ? *before.raw : feet_at(passed.from);
  const BothLegs raw_to = now.raw ? *now.raw : feet_at(instant);
  now.raw = raw_to;

  // The same stretch of the clips with the parameters held, and with no transition showing.
  const Played played{Blend(*character_, instant.playback), played_from(passed, instant.playback),
                      instant.playback};
  const BothLegs steady_from = feet_at({played.from});
  const BothLegs steady_to = instant.live_count == 0 ? raw_to : feet_at({played.to});
  const RootMotion authored = blend_root(played);

  const Quat start = rotation_about(kUp, passed.from_yaw);
  const Quat unsteered = rotation_about(kUp, passed.from_yaw + authored.yaw);
  const Quat end = rotation_about(kUp, frame.simulated_yaw + frame.ride_yaw);
  const Quat old_facing = rotation_about(kUp, old.yaw + frame.carried_yaw);
  const Quat facing = rotation_about(kUp, frame.yaw);

  // A tick moves the capsule along the heading that it ends with.
  const float heading = radians_from_angle(frame.to.yaw) + frame.ride_yaw - authored.yaw;
  const Vec3 travel = frame.velocity * passed.seconds;
  const Vec3 surplus =
      levelled(travel, frame.to) - turned(horizontal(authored.translation), heading);
  const Vec3 steered = turned(authored.translation, heading) - start * authored.translation;

  FootTerms feet{};
  for (std::size_t point = 0; point < kContactPoints; ++point) {
    const auto shown = [&](const BothLegs& from, const BothLegs& to) {
      return (frame.position - old.position) - frame.carried + facing * contact_of(to, point) -
             old_facing * contact_of(from, point);
    };
    const Vec3 to = contact_of(raw_to, point);
    const Vec3 posed = unsteered * to - start * contact_of(raw_from, point);
    const Vec3 stepped =
        unsteered * contact_of(steady_to, point) - start * contact_of(steady_from, point);
    const Vec3 swung = end * to - unsteered * to;
    const Vec3 before_ik = shown(old.before_ik, frame.before_ik);

    Terms& terms = feet[point];
    term(terms, SlideCause::kStride) = travel - surplus - steered + stepped;
    term(terms, SlideCause::kTurning) = swung + steered;
    term(terms, SlideCause::kBlending) = posed - stepped;
    term(terms, SlideCause::kSmoothing) = before_ik - (travel + posed + swung);
    term(terms, SlideCause::kIk) = shown(old.after_ik, frame.after_ik) - before_ik;
    term(terms, cause_of_surplus(frame.to, altered)) += surplus;
  }
  return feet;
}

double share_out(const Terms& terms, Vec3 normal, SlideShares& shown, SlideShares& hidden) {
  constexpr auto kIk = static_cast<std::size_t>(SlideCause::kIk);
  Vec3 animated;
  for (std::size_t cause = 0; cause < kIk; ++cause) {
    animated += terms[cause];
  }
  const Vec3 displayed = along_plane(animated + terms[kIk], normal);
  animated = along_plane(animated, normal);

  // A cause that pulls against the slide has no share in it.
  SlideShares pulls{};
  double all_pulls = 0;
  for (std::size_t cause = 0; cause < kIk; ++cause) {
    pulls[cause] = std::max(dot(terms[cause], animated), 0.0F);
    all_pulls += pulls[cause];
  }

  // What the IK let through is the part of the displayed move that follows the animated one.
  const double cm = length(displayed) * kCentimetres;
  const double animated_cm = all_pulls > 0 ? length(animated) * kCentimetres : 0;
  const double following = dot(displayed, normalised(animated)) * kCentimetres;
  const bool untouched = dot(terms[kIk], terms[kIk]) == 0;
  const double let_through =
      untouched ? animated_cm : std::clamp(following, 0.0, std::min(animated_cm, cm));

  for (std::size_t cause = 0; all_pulls > 0 && cause < kIk; ++cause) {
    shown[cause] += let_through * pulls[cause] / all_pulls;
    hidden[cause] += (animated_cm - let_through) * pulls[cause] / all_pulls;
  }
  shown[kIk] += cm - let_through;
  return cm;
}

}  // namespace surefoot::sliding
