#include "diagnose/captures/recent.hpp"

#include "asset/character.hpp"
#include "math/vector.hpp"

namespace surefoot::diagnosing {
namespace {

// The server is read ahead of its clients, so more are kept than are ever shown.
constexpr std::size_t kEntriesKept = 48;
// A pause between snapshots that is worth a mention, at any usual snapshot rate.
constexpr double kSilenceSeconds = 0.15;

}  // namespace

// A run of the same thing is kept as its start.
void Recent::keep(std::deque<Entry>& entries, Entry entry) {
  constexpr int kRunTicks = 8;
  if (!entries.empty() && entries.back().text == entry.text &&
      entry.tick - entries.back().tick < kRunTicks) {
    return;
  }

  entries.push_back(std::move(entry));
  if (entries.size() > kEntriesKept) {
    entries.pop_front();
  }
}

void Recent::add_step(const StepEvent& step) {
  const auto note = [&](Precursor::Kind kind, std::string text) {
    keep(by_slot_[step.subject.id.slot], {step.after.tick, kind, std::move(text)});
  };
  if (step.kind == StepKind::kReplayed) {
    return;
  }

  const Effects& effects = step.trace.input.effects;
  if (effects.teleport != 0) {
    note(Precursor::Kind::kEffect, "teleport");
  }
  if (const Blow& blow = effects.blow; blow.struck != 0 || blow.guarded != 0) {
    note(Precursor::Kind::kEffect,
         fmt::format("{} for {} damage", blow.struck != 0 ? "hit" : "hit on its guard",
                     blow.damage));
  }
  if (effects.blow.landed != 0) {
    note(Precursor::Kind::kEffect, "its attack landed");
  }
  if (effects.knockback != Velocity{}) {
    note(Precursor::Kind::kEffect,
         fmt::format("knockback of {:.1f} m/s", length(metres_per_second(effects.knockback))));
  }
  if (step.kind == StepKind::kSubstituted) {
    note(Precursor::Kind::kNetwork, "stepped without the owner's input");
  }
  if (step.trace.machine.transition != kNoTransition) {
    const Graph& graph = capture_->assets().characters[step.subject.kind]->graph;
    note(Precursor::Kind::kTransition, fmt::format("{} -> {}", graph.states[step.before.state].name,
                                                   graph.states[step.after.state].name));
  }
}

void Recent::add_packet(const PacketEvent& packet, double time) {
  if (capture_->header().role != PeerRole::kClient || packet.fate != PacketFate::kReceived) {
    return;
  }

  const Arrival last = newest_snapshot_.value_or(Arrival{packet.sequence - 1, time});
  const auto ahead = static_cast<std::int32_t>(packet.sequence - last.sequence);
  if (ahead <= 0) {
    return;
  }
  newest_snapshot_ = {packet.sequence, time};

  if (time - last.time > kSilenceSeconds) {
    keep(of_link_, {packet.tick, Precursor::Kind::kNetwork,
                    fmt::format("first snapshot for {:.0f} ms", (time - last.time) * 1000)});
  } else if (ahead > 2) {
    keep(of_link_, {packet.tick, Precursor::Kind::kNetwork,
                    fmt::format("{} snapshots lost or overtaken", ahead - 1)});
  }
}

void Recent::add(const Event& event) {
  if (const auto* step = std::get_if<StepEvent>(&event.body)) {
    add_step(*step);
  } else if (const auto* packet = std::get_if<PacketEvent>(&event.body)) {
    add_packet(*packet, event.time);
  } else if (const auto* wait = std::get_if<WaitEvent>(&event.body)) {
    keep(by_slot_[wait->subject.id.slot],
         {wait->wanted, Precursor::Kind::kNetwork, "waited for the owner's input"});
  } else if (const auto* corrected = std::get_if<CorrectionEvent>(&event.body)) {
    keep(by_slot_[corrected->subject.id.slot],
         {corrected->correction.tick, Precursor::Kind::kNetwork,
          fmt::format("corrected by {:.1f} cm", length(corrected->correction.shift) * 100)});
  }
}

void Recent::recall(std::uint16_t slot, Tick tick, std::vector<Precursor>& into) const {
  const auto recall_from = [&](const std::deque<Entry>& entries) {
    for (const Entry& entry : entries) {
      if (const int age = tick - entry.tick; age >= 0 && age <= capture_->header().tick_rate) {
        into.push_back({entry.kind, {entry.tick.value}, capture_->header().peer, entry.text});
      }
    }
  };

  if (const auto found = by_slot_.find(slot); found != by_slot_.end()) {
    recall_from(found->second);
  }
  recall_from(of_link_);
}

}  // namespace surefoot::diagnosing
