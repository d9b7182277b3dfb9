#include "lab/measure/hit_meter.hpp"

#include <utility>

#include "match/hit_test.hpp"

namespace surefoot {

HitMeter::HitMeter(std::size_t players, int tick_rate, HitMeasures& measures)
    : tick_rate_(tick_rate), measures_(measures), players_(players) {}

void HitMeter::record(const Event& event) {
  if (event.time != now_) {
    now_ = event.time;
    rewinds_.clear();
  }

  if (const auto* rewind = std::get_if<RewindEvent>(&event.body)) {
    rewinds_.push_back(*rewind);
  } else if (const auto* step = std::get_if<StepEvent>(&event.body)) {
    Player& player = players_[step->subject.id.slot];
    player.state = step->after;
    if (const Blow& blow = step->trace.input.effects.blow;
        blow.struck != 0 || blow.guarded != 0 || blow.seized != 0) {
      for (const double time : std::exchange(player.hit_at, {})) {
        measures_.delay.add(static_cast<float>(now_ - time));
      }
    }
  } else if (const auto* landed = std::get_if<HitEvent>(&event.body)) {
    const Hit& hit = landed->hit;
    Player& victim = players_[hit.victim.slot];
    victim.hit_at.push_back(now_);

    const auto seen = std::find_if(rewinds_.begin(), rewinds_.end(), [&](const RewindEvent& test) {
      return test.subject.id == hit.attacker && test.other.id == hit.victim &&
             test.tick == hit.tick;
    });
    if (seen != rewinds_.end()) {
      const float ticks =
          static_cast<float>(victim.state.tick - seen->time.tick) - seen->time.fraction;
      measures_.moved_on.add(length(victim.state.position - seen->position));
      measures_.rewind.add(std::max(ticks, 0.0F) / static_cast<float>(tick_rate_));
    }
  }
}

void HitMeter::client_heard(int player, const Hit& hit) {
  std::vector<Hit>& predicted = players_[player].predicted;
  if (hit.attacker.slot != player) {
    return;
  }
  if (hit.status == EventStatus::kPredicted) {
    predicted.push_back(hit);
    return;
  }

  const bool seen =
      std::erase_if(predicted, [&](const Hit& old) { return is_same_hit(old, hit); }) > 0;
  const bool landed = hit.status == EventStatus::kConfirmed;
  measures_.seen += seen ? 1 : 0;
  measures_.confirmed += seen && landed ? 1 : 0;
  measures_.unseen += !seen && landed ? 1 : 0;
  measures_.guarded += landed && hit.guarded ? 1 : 0;
}

}  // namespace surefoot
