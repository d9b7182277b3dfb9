#include "view/sampler.hpp"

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

float turn_between(const State& from, const State& to) {
  return radians_from_angle(static_cast<Angle>(to.yaw - from.yaw));
}

float per_second(const State& from, const State& to, int tick_rate) {
  const int ticks = to.tick - from.tick;
  return ticks > 0 ? static_cast<float>(tick_rate) / static_cast<float>(ticks) : 0;
}

// How far `tick` of a gap is from the straight line across it. A state's velocity says where it was
// a tick before, so four points are known, and one cubic passes through them.
Vec3 level_bow(const Sample& sample, int tick, int tick_rate) {
  const auto ticks = static_cast<float>(sample.to.tick - sample.from.tick);
  const Vec3 mean = horizontal(sample.to.position - sample.from.position) / ticks;
  const auto move_of = [&](const State& state) {
    return horizontal(metres_per_second(state.velocity)) / static_cast<float>(tick_rate);
  };
  const Vec3 first = move_of(sample.from);
  const Vec3 last = move_of(sample.to);

  // Unless it turned back, it stopped or started in the gap, and a cubic would overshoot.
  const auto excess = [&](Vec3 move) {
    return (dot(first, last) < 0 ? move : clamp_length(move, kMaxSpeedRatio * length(mean))) - mean;
  };
  const auto at = static_cast<float>(tick);
  return mix(excess(first) / (ticks + 1), -excess(last) / (ticks - 1), (at + 1) / ticks) *
         (at * (ticks - at));
}

}  // namespace

Vec3 Sample::offset() const {
  return (to.position - from.position) * fraction + bow;
}

float Sample::yaw() const {
  return radians_from_angle(from.yaw) + turn_between(from, to) * fraction;
}

Vec3 Sample::velocity(int tick_rate) const {
  return (to.position - from.position) * per_second(from, to, tick_rate);
}

float Sample::yaw_rate(int tick_rate) const {
  return turn_between(from, to) * per_second(from, to, tick_rate);
}

Vec3 metres_between(const Sample& from, const Sample& to) {
  return (to.from.position - from.from.position) + (to.offset() - from.offset());
}

Vec3 mean_velocity(const Sample& from, const Sample& to, int tick_rate) {
  const float ticks =
      static_cast<float>(to.time.tick - from.time.tick) + (to.time.fraction - from.time.fraction);
  if (ticks <= 0 || from.from.teleports != to.from.teleports) {
    return {};
  }
  return metres_between(from, to) * (static_cast<float>(tick_rate) / ticks);
}

Sampler::Sampler(const StepContext& context, const ViewSettings& settings)
    : context_(context),
      stepper_(settings.stepper),
      confident_ticks_(
          static_cast<int>(settings.max_extrapolation * static_cast<float>(context.tick_rate))) {}

Sample Sampler::at(const Client& client, const Replica& replica, TickTime time) {
  if (!replica.predicted && time.tick >= replica.newest->tick && confident_ticks_ > 0) {
    return beyond(*replica.newest, time);
  }

  const Bracket around = *client.bracket(replica.id, time);
  // Nothing lies on the way to a teleport's destination.
  if (around.from->teleports != around.to->teleports) {
    return {time, *around.from, *around.from};
  }
  Sample sample{time, *around.from, *around.to, around.fraction};
  sample.bow = bow_at(sample);
  return sample;
}

// The ticks that were lost followed the velocities at both ends and, between two grounded states,
// the ground.
Vec3 Sampler::bow_at(const Sample& sample) const {
  const int ticks = sample.to.tick - sample.from.tick;
  if (ticks < 2) {
    return {};
  }

  const Vec3 move = sample.to.position - sample.from.position;
  const bool climbs = move.y != 0 && sample.from.grounded != 0 && sample.to.grounded != 0;
  const float step_height = context_.character.body.step_height;
  const auto bow_of = [&](int tick) {
    if (tick <= 0 || tick >= ticks) {
      return Vec3{};
    }
    Vec3 bow = level_bow(sample, tick, context_.tick_rate);
    if (climbs) {
      const Vec3 on_path = move * (static_cast<float>(tick) / static_cast<float>(ticks)) + bow;
      const auto hit = context_.world.cast_down(
          sample.from.position + (on_path + kUp * step_height), 2 * step_height);
      bow.y = hit ? step_height - hit->distance : 0;
    }
    return bow;
  };
  const float at = sample.fraction * static_cast<float>(ticks);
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
  return {time, from_, to_, time.fraction, true};
}

}  // namespace surefoot
