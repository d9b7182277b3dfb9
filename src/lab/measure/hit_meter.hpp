// Whether the hits that players saw are the hits that the server found.
#pragma once

#include <cstdint>
#include <vector>

#include "evidence/events.hpp"
#include "lab/measure/tally.hpp"

namespace surefoot {

// A hit whose fate its attacker had not heard when the match ended is in none of the counts.
struct HitMeasures {
  std::uint64_t seen = 0;       // predicted by their attackers
  std::uint64_t confirmed = 0;  // of those
  std::uint64_t unseen = 0;     // they landed, and their attackers had not predicted them
  std::uint64_t guarded = 0;    // of all that landed

  // When a hit landed: from where the attacker saw the victim to where the server had it, in
  // metres; and how long ago that was, and how long the victim then took to feel it, in seconds.
  Tally moved_on;
  Tally rewind;
  Tally delay;
};

class HitMeter : public Recorder {
 public:
  // `measures` must outlive it.
  HitMeter(std::size_t players, int tick_rate, HitMeasures& measures);

  // The server's events.
  void record(const Event& event) override;
  void client_heard(int player, const Hit& hit);

 private:
  struct Player {
    State state;
    std::vector<Hit> predicted;
    std::vector<double> hit_at;  // those that it has yet to feel
  };

  int tick_rate_;
  HitMeasures& measures_;
  std::vector<Player> players_;
  std::vector<RewindEvent> rewinds_;  // of this tick
  double now_ = 0;
};

}  // namespace surefoot
