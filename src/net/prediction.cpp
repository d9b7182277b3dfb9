#include "net/prediction.hpp"

#include <algorithm>
#include <utility>

#include "asset/character.hpp"
#include "math/quantise.hpp"
#include "net/limits.hpp"
#include "step/input.hpp"

namespace surefoot {
namespace {

// What the server steps with while it has no input, under either policy. Ticks that the player
// had no part in are filled with it, so both ends agree whether or not they arrive in time.
Input filler(const State& state, const Ownership& ownership) {
  return ownership.substitution == state.tick ? state.input : released(state.input);
}

}  // namespace

Prediction::Prediction(const ClientSettings& settings, const SnapshotReader& reader,
                       const ClientEvidence& evidence)
    : settings_(settings),
      evidence_(evidence),
      max_ticks_(ticks_in(settings.max_prediction, settings.match)),
      states_(max_ticks_ + history_ticks(settings.match)),
      inputs_(max_ticks_),
      unacknowledged_(static_cast<std::size_t>(max_ticks_)),
      claims_(settings.match.meet ? max_ticks_ : 1),
      unacknowledged_claims_(settings.match.meet ? unacknowledged_.size() : 0) {
  if (settings.match.meet) {
    encounters_.emplace(settings, reader, evidence);
  }
}

const Stepper& Prediction::stepper() const {
  return settings_.stepper != nullptr ? *settings_.stepper : built_in_;
}

StepContext Prediction::context() const {
  return {*character_, *settings_.match.world, settings_.match.tick_rate, settings_.match.rules};
}

State Prediction::advance(const State& state, const Input& input, StepKind kind) {
  StepEvent event{subject_, kind, state};
  const Effects effects =
      encounters_ ? encounters_->prepare(subject_, state, claims_[state.tick + 1]) : Effects{};
  event.after = stepper().advance(context(), state, input, effects, event.trace);
  evidence_.record(event);
  if (encounters_) {
    encounters_->judge(subject_, state, event.after);
  }
  events_.predict(context(), state, event.after);
  return event.after;
}

void Prediction::start(Subject subject, const State& state, const Ownership& ownership,
                       Tick present) {
  subject_ = subject;
  character_ = settings_.match.characters[subject.kind].get();
  evidence_.record(LifeEvent{.subject = subject, .change = LifeChange::kPossessed, .state = state});

  states_.restart(state);
  doubted_through_.reset();
  events_.start(subject.id, state);
  confirmed_ = state.tick;
  acknowledged_ = state.tick;
  fill(present, filler(state, ownership));
}

void Prediction::stop() {
  if (active()) {
    evidence_.record(
        LifeEvent{.subject = subject_, .change = LifeChange::kReleased, .state = states_.newest()});
  }
  events_.stop();
  if (encounters_) {
    encounters_->cancel_all();
  }
  character_ = nullptr;
}

void Prediction::step(const Input& input, StepKind kind, std::span<const Sighting> sightings) {
  if (encounters_) {
    claims_[newest() + 1] = encounters_->claim(subject_, states_.newest(), sightings);
  }
  inputs_[newest() + 1] = input;
  states_.put(advance(states_.newest(), input, kind));
}

std::optional<RayHit> Prediction::cast(const Ray& ray) {
  return encounters_ ? encounters_->cast(subject_, newest(), claims_[newest()], ray) : std::nullopt;
}

void Prediction::fill(Tick through, const Input& input) {
  while (newest() < through && may_step()) {
    step(input, StepKind::kFilled);
  }
}

std::optional<Correction> Prediction::reconcile(const State& state, const Ownership& ownership,
                                                Tick present) {
  acknowledged_ = std::max({acknowledged_, ownership.inputs_through, state.tick});
  if (state.tick <= confirmed_) {
    return std::nullopt;
  }

  const Position before = states_.newest().position;
  const bool overtaken = state.tick > newest();
  const CorrectionCause why = cause(state, ownership);
  if (doubted_through_ && state.tick >= *doubted_through_) {
    doubted_through_.reset();
  }

  // Steps up to the server's tick tell whether it only went on as it was, or was wrong.
  fill(state.tick, filler(state, ownership));
  const State* predicted = states_.find(state.tick);
  const bool wrong = predicted == nullptr || !stepper().agrees(*predicted, state);
  const Tick last_word = std::exchange(confirmed_, state.tick);
  events_.settle(context(), states_, state, !wrong);
  if (encounters_) {
    encounters_->confirm_through(context(), state, ownership.hit && *ownership.hit > last_word);
  }

  std::optional<Correction> correction;
  if (wrong) {
    const State mistaken = predicted != nullptr ? *predicted : states_.newest();
    replay_from(state);
    correction = {state.tick, why, states_.newest().position - before};
    evidence_.record(CorrectionEvent{subject_, *correction, last_word, ownership.effect,
                                     ownership.substitution, mistaken, state});
  }
  if (overtaken) {
    fill(present, filler(state, ownership));
  }
  return correction;
}

void Prediction::doubt_platforms_after(Tick tick) {
  if (active() && tick < newest()) {
    doubted_through_ = newest();
  }
}

bool Prediction::is_near_platform(const State& state) const {
  // Enough for a character that was thrown clear between two snapshots.
  constexpr float kNearMetres = 4;
  const Capsule around{state.position, 0, character_->body.height + kNearMetres};
  return settings_.match.world->platform_travel(around, {{state.tick}, settings_.match.tick_rate})
      .has_value();
}

CorrectionCause Prediction::cause(const State& state, const Ownership& ownership) const {
  if (ownership.effect && *ownership.effect > confirmed_) {
    return CorrectionCause::kEffect;
  }
  if (ownership.substitution && *ownership.substitution > confirmed_) {
    return CorrectionCause::kLateInput;
  }
  if (ownership.hit && *ownership.hit > confirmed_) {
    return CorrectionCause::kHit;
  }
  if (ownership.contact && *ownership.contact > confirmed_) {
    return CorrectionCause::kContact;
  }
  if (doubted_through_ && is_near_platform(state)) {
    return CorrectionCause::kPlatform;
  }
  return CorrectionCause::kUnexplained;
}

void Prediction::replay_from(const State& state) {
  const Tick last = newest();
  states_.put(state);
  if (encounters_) {
    encounters_->undo_after(state.tick);
  }
  for (Tick tick = state.tick; tick < last; tick = tick + 1) {
    states_.put(advance(*states_.find(tick), inputs_[tick + 1], StepKind::kReplayed));
  }
}

std::span<const Input> Prediction::unacknowledged_inputs() {
  std::size_t count = 0;
  for (Tick tick = newest(); tick > acknowledged_; tick = tick - 1) {
    if (encounters_) {
      unacknowledged_claims_[count] = claims_[tick];
    }
    unacknowledged_[count++] = inputs_[tick];
  }
  return {unacknowledged_.data(), count};
}

}  // namespace surefoot
