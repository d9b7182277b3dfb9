#include "net/client_evidence.hpp"

namespace surefoot {

ClientEvidence::ClientEvidence(const ClientSettings& settings)
    : recorder_(settings.recorder),
      living_(recorder_ != nullptr ? static_cast<std::size_t>(settings.match.max_characters) : 0) {}

void ClientEvidence::follow_life(std::uint16_t slot, const Remote& remote) {
  std::optional<LifeEvent>& known = living_[slot];
  const CharacterId id{slot, remote.generation};
  if (known && (!remote.alive || known->subject.id != id)) {
    known->change = LifeChange::kDespawned;
    record(*known);
    known.reset();
  }

  if (known) {
    known->state = remote.states.newest();
  } else if (remote.alive) {
    known = LifeEvent{.subject = {id, remote.kind}, .state = remote.states.newest()};
    record(*known);
  }
}

void ClientEvidence::received(const SnapshotReader& reader, Verdict verdict, std::size_t bytes) {
  if (recorder_ == nullptr) {
    return;
  }

  PacketEvent packet{.fate = PacketFate::kMalformed, .bytes = static_cast<std::uint32_t>(bytes)};
  const SnapshotHeader& header = reader.snapshot().header;
  if (verdict != Verdict::kMalformed) {
    packet.fate = verdict == Verdict::kStale ? PacketFate::kStale : PacketFate::kReceived;
    packet.sequence = header.sequence;
    packet.tick = header.tick;
  }
  record(packet);
  if (verdict != Verdict::kGood) {
    return;
  }

  for (const Entry& entry : reader.snapshot().entries) {
    const EntryLabel& label = entry.label;
    const auto slot = static_cast<std::uint16_t>(label.slot);
    follow_life(slot, reader.remotes()[slot]);
    if (label.form == EntryForm::kGone) {
      continue;
    }

    const bool delta = label.form == EntryForm::kDelta;
    record(
        DecodedEvent{.subject = {{slot, label.generation}, label.kind},
                     .server_tick = header.tick,
                     .sequence = header.sequence,
                     .owned = header.ownership && header.ownership->slot == slot,
                     .baseline = delta ? std::optional(entry.state.tick - label.age) : std::nullopt,
                     .state = entry.state});
  }
  if (const DataWords* data = reader.snapshot().data) {
    record(data_event(header.tick, data->bytes(reader.data().size())));
  }
}

}  // namespace surefoot
