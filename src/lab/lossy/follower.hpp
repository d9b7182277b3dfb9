#pragma once

#include <deque>

#include "lab/lossy/animation.hpp"
#include "match/history.hpp"
#include "net/limits.hpp"

namespace surefoot::lossy {

// Rebuilds one remote character's animation from the deltas that arrive, and does all that a client
// can about the others. It plays the phase on through a gap, counts a late delta when it comes,
// blends into a state whose start it missed, and eases towards a refresh. What it cannot know is
// how a parameter changed in a lost packet.
class Follower {
 public:
  // Both must outlive it.
  Follower(const Character& character, const MatchSettings& match);

  // `root` with its animation. A tick that has come before gives what it gave then.
  State follow(const State& root, const Update& update);

  // What `follow` gave for that tick, or null.
  const State* shown(Tick tick) const { return shown_.find(tick); }

 private:
  struct Heard {
    Update update;
    State sum;  // of the updates so far
  };

  State insert(const State& root, const Update& update);
  void add_up(const State& before, Heard& heard) const;
  State eased(const State& last, const State& sum, const Update& update) const;
  State switched(const State& last, const State& sum) const;
  Phase played_on(const State& state, int ticks) const;
  Phase within_motion(std::uint8_t state, std::int64_t phase) const;

  const Character* character_;
  int tick_rate_;
  std::deque<Heard> heard_;  // in order of tick
  History shown_;
};

}  // namespace surefoot::lossy
