#include "match/sampler.hpp"

#include "asset/character.hpp"
#include "math/quantise.hpp"
#include "step/input.hpp"
#include "step/trace.hpp"

namespace surefoot {
namespace {

// After the stick is let go, time enough to land and come to rest.
constexpr int kSettlingSeconds = 2;

// A cubic whose ends are no more than this many times its mean speed does not double back.
constexpr float kMaxSpeedRatio = 2;

// A platform further below than this many metres is not where a jump will soon come down.
constexpr float kCarrierReach = 4;

float turn_between(const State& from, const State& to) {
  return radians_from_angle(static_cast<Angle>(to.yaw - from.yaw));
}

float per_second(const State& from, const State& to, int tick_rate) {
  const int ticks = to.tick - from.tick;
  return ticks > 0 ? static_cast<float>(tick_rate) / static_cast<float>(ticks) : 0;
}

// Between two snapshots: the whole move, and that of the one tick that ended in each.
struct LostTicks {
  float ticks = 0;
  Vec3 move;
  Vec3 first;
  Vec3 last;
};

// How far tick `at` of a gap is from the straight line across it. A state's velocity says where it
// was a tick before, so four points are known, and one cubic passes through them.
Vec3 level_bow(const LostTicks& gap, float at) {
  const Vec3 mean = horizontal(gap.move) / gap.ticks;

  // Unless it turned back, it stopped or started in the gap, and a cubic would overshoot.
  const bool turned_back = dot(gap.first, gap.last) < 0;
  const auto excess = [&](Vec3 move) {
    return (turned_back ? move : clamp_length(move, kMaxSpeedRatio * length(mean))) - mean;
  };
  return mix(excess(gap.first) / (gap.ticks + 1), -excess(gap.last) / (gap.ticks - 1),
             (at + 1) / gap.ticks) *
         (at * (gap.ticks - at));
}

}  // namespace

TickTime Sample::root_time() const {
  const float ticks = fraction * static_cast<float>(to.tick - from.tick);
  const auto whole = static_cast<std::int32_t>(ticks);
  return {from.tick + whole, ticks - static_cast<float>(whole)};
}

Vec3 Sample::offset() const {
  return (to.position - from.position) * fraction + bow;
}

float Sample::yaw() const {
  return radians_from_angle(from.yaw) + turn_between(from, to) * fraction + bow_yaw;
}

Vec3 metres_between(const Seat& from, const Seat& to) {
  return (to.anchor - from.anchor) + (to.offset - from.offset);
}

Sampler::Sampler(const StepContext& context, const Stepper* stepper, float max_extrapolation)
    : context_(context),
      stepper_(stepper),
      confident_ticks_(
          static_cast<int>(max_extrapolation * static_cast<float>(context.tick_rate))) {}

Sample Sampler::between(const Bracket& around, TickTime time) const {
  // Nothing lies on the way to a teleport's destination.
  if (around.from->teleports != around.to->teleports) {
    return {time, *around.from, *around.from};
  }
  return bowed({time, *around.from, *around.to, around.fraction});
}

WorldQuery Sampler::query_at(TickTime time) const {
  return {time, context_.tick_rate, context_.character.body.collides};
}

Conveyance Sampler::ride(PlatformId platform, TickTime from, TickTime to) const {
  return {context_.world, platform, from, query_at(to)};
}

PlatformId Sampler::carrier_of(const Sample& sample) const {
  const State& state = sample.fraction > 0 ? sample.to : sample.from;
  if (state.grounded != 0) {
    return state.platform;
  }
  const float lift = context_.character.body.radius;
  const std::optional<GroundHit> below = context_.world.cast_down(
      state.position + kUp * lift, lift + kCarrierReach, query_at({state.tick}));
  return below ? below->platform : state.platform;
}

Seat Sampler::seat_of(const Sample& sample, PlatformId carrier, TickTime world_time) const {
  const Conveyance onward = ride(carrier, sample.root_time(), world_time);
  const Vec3 offset = sample.offset();
  return {sample.from.position, offset + onward.shift_of(sample.from.position, offset),
          sample.yaw() + onward.turn()};
}

SeatMotion Sampler::pace_of(const Sample& sample, PlatformId carrier, TickTime world_time) const {
  const Conveyance first = ride(carrier, {sample.from.tick}, world_time);
  const Conveyance last = ride(carrier, {sample.to.tick}, world_time);
  const Vec3 move = (sample.to.position - sample.from.position) +
                    (last.shift_of(sample.to.position) - first.shift_of(sample.from.position));
  const float turn = turn_between(sample.from, sample.to) + wrap_angle(last.turn() - first.turn());
  const float rate = per_second(sample.from, sample.to, context_.tick_rate);
  return {move * rate, turn * rate};
}

Vec3 Sampler::mean_velocity(const Sample& from, const Sample& to, PlatformId carrier,
                            TickTime world_time) const {
  const float ticks =
      static_cast<float>(to.time.tick - from.time.tick) + (to.time.fraction - from.time.fraction);
  if (ticks <= 0 || from.from.teleports != to.from.teleports) {
    return {};
  }
  return metres_between(seat_of(from, carrier, world_time), seat_of(to, carrier, world_time)) *
         (static_cast<float>(context_.tick_rate) / ticks);
}

// A rider's path is found as if its platform had stood still since the first state, and is then
// carried to the sample's instant.
Sample Sampler::bowed(Sample sample) const {
  const State& from = sample.from;
  const State& to = sample.to;
  const PlatformId platform = from.platform == to.platform ? from.platform : kNoPlatform;
  const Vec3 undone = ride(platform, {to.tick}, {from.tick}).shift_of(to.position);
  const Vec3 move = (to.position - from.position) + undone;
  const Vec3 bow = gap_bow(sample, platform, move);

  const Conveyance so_far = ride(platform, {from.tick}, sample.root_time());
  sample.bow =
      bow + undone * sample.fraction + so_far.shift_of(from.position, move * sample.fraction + bow);
  sample.bow_yaw = so_far.turn() - ride(platform, {from.tick}, {to.tick}).turn() * sample.fraction;
  return sample;
}

// The ticks that were lost followed the velocities at both ends and, between two grounded states,
// the ground.
Vec3 Sampler::gap_bow(const Sample& sample, PlatformId platform, Vec3 move) const {
  const int ticks = sample.to.tick - sample.from.tick;
  if (ticks < 2) {
    return {};
  }

  const auto move_of = [&](const State& state) {
    const Vec3 velocity = horizontal(metres_per_second(state.velocity));
    return turned(velocity, ride(platform, {state.tick}, {sample.from.tick}).turn()) /
           static_cast<float>(context_.tick_rate);
  };
  const LostTicks gap{static_cast<float>(ticks), move, move_of(sample.from), move_of(sample.to)};
  // Between two surfaces, the ground has no one place.
  const bool climbs = move.y != 0 && sample.from.grounded != 0 && sample.to.grounded != 0 &&
                      sample.from.platform == sample.to.platform;
  const float step_height = context_.character.body.step_height;
  const auto bow_of = [&](int tick) {
    if (tick <= 0 || tick >= ticks) {
      return Vec3{};
    }
    Vec3 bow = level_bow(gap, static_cast<float>(tick));
    if (climbs) {
      const Vec3 on_path = move * (static_cast<float>(tick) / gap.ticks) + bow;
      const auto hit =
          context_.world.cast_down(sample.from.position + (on_path + kUp * step_height),
                                   2 * step_height, query_at({sample.from.tick}));
      bow.y = hit ? step_height - hit->distance : 0;
    }
    return bow;
  };
  const float at = sample.fraction * gap.ticks;
  const auto before = static_cast<int>(at);
  return mix(bow_of(before), bow_of(before + 1), at - static_cast<float>(before));
}

State Sampler::guess_after(const State& state) const {
  const bool confident = state.tick - base_->tick < confident_ticks_;
  const Input input = confident ? state.input : released(state.input);
  StepTrace unread;
  return stepper_ != nullptr ? stepper_->advance(context_, state, input, {}, unread)
                             : step(context_, state, input);
}

Sample Sampler::beyond(const State& newest, TickTime time) {
  const Tick last = newest.tick + confident_ticks_ + kSettlingSeconds * context_.tick_rate;
  const Tick tick = std::min(time.tick, last);

  if (base_ != newest || tick < from_.tick) {
    base_ = newest;
    from_ = newest;
    to_ = guess_after(from_);
  }
  while (from_.tick < tick) {
    from_ = to_;
    to_ = guess_after(from_);
  }

  if (tick == last) {
    return {time, from_, from_, 0, true};
  }
  return bowed({time, from_, to_, time.fraction, true});
}

}  // namespace surefoot
