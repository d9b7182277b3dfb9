#include "net/state_codec.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "net/event_codec.hpp"
#include "net/extras_codec.hpp"
#include "net/state_guesses.hpp"

namespace surefoot {
namespace {

// How far a field is expected to be from its guess, in sixteenths: so much in any case, so much
// for each 1/60 s of the baseline's age, and so much for each unit of a cue from earlier fields.
// They were fitted to the three example characters on `course`, under a restless stick and look.
struct Spread {
  int fixed = 0;
  int per_age = 0;
  int per_cue = 0;
};

constexpr Spread kStick{12, 11, 1};
constexpr Spread kLook{16, 2080, 0};
constexpr Spread kPitch{16, 600, 0};
constexpr Spread kYaw{540, 200, 1};
constexpr Spread kFirstParameter{16, 25, 64};
constexpr Spread kLaterParameter{16, 38, 8};
constexpr Spread kVelocityX{6, 1, 1};
constexpr Spread kVelocityZ{4, 4, 11};
constexpr Spread kPositionX{0, 1, 1};
constexpr Spread kPositionZ{3, 0, 6};
constexpr Spread kVelocityY{16, 24, 1000};
constexpr Spread kPositionY{4, 3, 1};
constexpr Spread kPhase{16, 3200, 0};

// Golomb orders.
constexpr int kBlockedOrder = 4;
constexpr int kNewPhaseOrder = 13;
constexpr int kMaxOrder = 24;

// A whole state is coded against a blank one, as if that were this old, in 1/60 s.
constexpr int kAgeOfBlank = 30;
// A one-shot's phase is guessed to within rounding.
constexpr int kNearPhase = 4;

template <class T>
std::int64_t miss(T value, std::int64_t guess) {
  return std::abs(wrapped_difference(value, guess));
}

// Parameters after the last that is not zero are most likely ones that the character lacks.
std::size_t parameters_in_use(const State& state) {
  std::size_t count = state.parameters.size();
  while (count > 0 && state.parameters[count - 1] == 0) {
    --count;
  }
  return count;
}

// Codes the fields in an order that lets each be guessed from those before it.
template <class Stream>
class StateCoder {
 public:
  // `ticks` is 0 for a whole state.
  StateCoder(Stream& stream, State& state, const State& base, int ticks, int tick_rate)
      : stream_(stream),
        state_(state),
        base_(base),
        ticks_(ticks),
        tick_rate_(tick_rate),
        age_(ticks > 0 ? 16 * 60 * ticks / tick_rate : 16 * kAgeOfBlank) {}

  void code() {
    code_events(stream_, state_, base_, ticks_);
    const std::int64_t stick_change = code_input();
    code_yaw();
    const std::int64_t parameter_change = code_parameters(stick_change);
    code_level_position(code_level_velocity(parameter_change));
    code_vertical_motion();
    code_phase();
  }

 private:
  // Returns how far off the guess was.
  template <class T>
  std::int64_t field(T& value, std::int64_t guess, Spread spread, std::int64_t cue = 0) {
    code_residual(stream_, value, guess, order_of(spread, cue));
    return miss(value, guess);
  }

  int order_of(Spread spread, std::int64_t cue) const {
    const std::int64_t sixteenths = spread.fixed + aged(spread.per_age) + spread.per_cue * cue;
    return std::min(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(sixteenths / 16))),
                    kMaxOrder);
  }

  // Times the baseline's age in 1/60 s.
  std::int64_t aged(std::int64_t value) const { return value * age_ / 16; }

  // Returns how far the stick moved.
  std::int64_t code_input() {
    Input& input = state_.input;
    const Input& old = base_.input;
    std::int64_t change = 0;
    if (code_changed(stream_, std::tie(input.stick_right, input.stick_forward),
                     std::tie(old.stick_right, old.stick_forward))) {
      change = field(input.stick_right, old.stick_right, kStick);
      change += field(input.stick_forward, old.stick_forward, kStick, change);
    }

    if (code_changed(stream_, input.look, old.look)) {
      field(input.look, old.look, kLook);
    }
    if (has_extras(base_)) {
      code_extras(stream_, state_, base_, order_of(kPitch, 0));
    }
    code_if_changed(stream_, state_.blocked, base_.blocked, kBlockedOrder);
    return change;
  }

  // A character faces the look, or holds its heading, or is turning.
  void code_yaw() {
    const bool faced_look = base_.yaw == base_.input.look;
    const Angle likeliest = faced_look ? state_.input.look : base_.yaw;
    const Angle next_likeliest = faced_look ? base_.yaw : state_.input.look;

    if (code_changed(stream_, state_.yaw, likeliest) &&
        code_changed(stream_, state_.yaw, next_likeliest)) {
      const std::int64_t steered = yaw_after_steering(base_, state_);
      field(state_.yaw, steered, kYaw, miss(base_.yaw, steered));
    }
  }

  // Returns how far they moved.
  std::int64_t code_parameters(std::int64_t stick_change) {
    if (!code_changed(stream_, state_.parameters, base_.parameters)) {
      return 0;
    }

    std::size_t count = parameters_in_use(base_);
    if (code_flag(stream_, parameters_in_use(state_) > count)) {
      count = parameters_in_use(state_);
      code_count(stream_, count, 1, kMaxParameters);
    }

    std::int64_t change =
        field(state_.parameters[0], base_.parameters[0], kFirstParameter, stick_change);
    for (int index = 1; index < static_cast<int>(count); ++index) {
      const std::int64_t cue = change / index + 4 * stick_change;
      change += field(state_.parameters[index], base_.parameters[index], kLaterParameter, cue);
    }
    return change;
  }

  // Returns how far off the guess was.
  std::int64_t code_level_velocity(std::int64_t parameter_change) {
    Velocity& velocity = state_.velocity;
    if (!code_changed(stream_, std::tie(velocity.x, velocity.z),
                      std::tie(base_.velocity.x, base_.velocity.z))) {
      return 0;
    }

    const auto error = [&](LevelVelocity guess) {
      return miss(velocity.x, guess.x) + miss(velocity.z, guess.z);
    };
    const LevelVelocity blended = velocity_after_blending(base_, state_);
    const LevelVelocity turned = velocity_after_turning(base_, state_);
    const LevelVelocity guess =
        code_flag(stream_, error(blended) < error(turned)) ? blended : turned;

    const std::int64_t missed = field(velocity.x, guess.x, kVelocityX, parameter_change);
    return missed + field(velocity.z, guess.z, kVelocityZ, missed);
  }

  void code_level_position(std::int64_t velocity_missed) {
    const Velocity& from = base_.velocity;
    const Velocity& to = state_.velocity;
    const std::int64_t x = base_.position.x + travel(from.x, to.x, ticks_, tick_rate_);
    const std::int64_t z = base_.position.z + travel(from.z, to.z, ticks_, tick_rate_);

    const std::int64_t cue = aged(velocity_missed) / 4;
    const std::int64_t missed = field(state_.position.x, x, kPositionX, cue);
    field(state_.position.z, z, kPositionZ, missed + cue / 4);
  }

  void code_vertical_motion() {
    std::int16_t& speed = state_.velocity.y;
    const std::int16_t old = base_.velocity.y;
    if (!code_changed(stream_, std::tie(speed, state_.position.y),
                      std::tie(old, base_.position.y))) {
      return;
    }

    const bool walking = state_.grounded != 0 && base_.grounded != 0;
    const std::int64_t change = field(speed, old, kVelocityY, walking ? 0 : aged(1));

    // In flight a velocity is that at the tick's end, and the mean of two gives the exact arc.
    if (state_.grounded == 0 && base_.grounded == 0) {
      const std::int64_t rise = travel(old + speed, old + speed, ticks_, 2 * tick_rate_);
      field(state_.position.y, base_.position.y + rise, kPositionY);
    } else {
      const std::int64_t rise = travel(old, speed, ticks_, tick_rate_);
      field(state_.position.y, base_.position.y + rise, kPositionY, aged(change + 4));
    }
  }

  void code_phase() {
    if (state_.entered != base_.entered || ticks_ == 0) {
      code_residual(stream_, state_.phase, entry_phase(state_), kNewPhaseOrder);
      return;
    }

    // A finished one-shot stays at its end.
    const std::int64_t guess =
        base_.phase == kWholePhase ? kWholePhase : phase_at_mean_rate(base_, ticks_);
    if (code_flag(stream_, miss(state_.phase, guess) < kNearPhase)) {
      code_residual(stream_, state_.phase, guess, 1);
    } else {
      field(state_.phase, guess, kPhase);
    }
  }

  Stream& stream_;
  State& state_;
  const State& base_;
  int ticks_;  // from the baseline
  int tick_rate_;
  std::int64_t age_;  // the same, in sixteenths of 1/60 s
};

}  // namespace

template <class Stream>
void code_state(Stream& stream, State& state, const State* baseline, int tick_rate) {
  if (baseline == nullptr) {
    const State blank;
    StateCoder(stream, state, blank, 0, tick_rate).code();
  } else if (state.tick != baseline->tick) {
    StateCoder(stream, state, *baseline, state.tick - baseline->tick, tick_rate).code();
  } else {
    // A character that is waited for has not stepped.
    State same = *baseline;
    std::tie(same.presses, same.values) = std::tie(state.presses, state.values);
    code_private(stream, same, *baseline);
    state = same;
  }
}

template void code_state(BitWriter&, State&, const State*, int);
template void code_state(BitReader&, State&, const State*, int);

}  // namespace surefoot
