// Another character as one player saw it. The owner and the server work it out from the same
// claim and the same states, so they get the same bits.
#pragma once

#include <optional>

#include "asset/character.hpp"
#include "match/claims.hpp"
#include "match/history.hpp"
#include "match/party.hpp"
#include "match/sampler.hpp"

namespace surefoot {

struct Seen {
  Party party;
  const Character* character = nullptr;
  Sample sample;
  // Of the root, with a rider moved on to where its platform is for the one who looks.
  Position position;
  float yaw = 0;
  // False where the server has put its own choice of instant in place of the player's.
  bool as_claimed = true;

  // The nearer of its two states.
  const State& state() const { return sample.fraction < 0.5F ? sample.from : sample.to; }
  // Of its capsule when it stands. Combat::reach counts from here.
  Position middle() const { return position + kUp * (character->body.height / 2); }
};

// Looks at characters' histories for one player, whose own state is at `tick`.
class Viewpoint {
 public:
  // `stepper` may be null, for the built-in step.
  Viewpoint(const MatchSettings& match, const Stepper* stepper, Tick tick)
      : match_(match), stepper_(stepper), tick_(tick) {}

  // As claimed with the input of the next tick. Empty if that names a state which `history` lacks.
  std::optional<Seen> claimed(Party party, const History& history, const Claim& claim) const;

  // True only if `claimed` would find it, more than `metres` from `centre` on the level. It is far
  // cheaper, and most claims are of characters that nothing comes near.
  bool is_surely_beyond(const History& history, const Claim& claim, Position centre,
                        float metres) const;

  // From the states around `time`, or the nearest.
  Seen at(Party party, const History& history, TickTime time) const;

 private:
  Sampler sampler_of(Party party) const;
  Seen seen_in(Party party, const Sampler& sampler, const Sample& sample) const;

  const MatchSettings& match_;
  const Stepper* stepper_;
  Tick tick_;
};

}  // namespace surefoot
