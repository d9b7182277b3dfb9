#include "net/snapshot_writer.hpp"

#include <algorithm>

#include "net/packet.hpp"
#include "net/state_codec.hpp"

namespace surefoot {
namespace {

// About half of the whole states that fit in a packet, to size the record of packets in flight.
constexpr int kCharactersPerPacket = 16;

// An event is news until the client has a state that follows from it.
void drop_if_known(std::optional<Tick>& event, const State* baseline) {
  if (event && baseline != nullptr && *event <= baseline->tick) {
    event.reset();
  }
}

}  // namespace

SnapshotWriter::SnapshotWriter(const MatchSettings& match)
    : sent_(history_ticks(match) * (1 + match.max_characters / kCharactersPerPacket)),
      acknowledged_(static_cast<std::size_t>(match.max_characters)),
      moves_(match) {}

void SnapshotWriter::reset(const Scene& scene) {
  sent_.fill({});
  moves_.reset();
  next_sequence_ = scene.tick.value;
  due_ = false;

  // It need not be told of those who left before it came.
  for (std::size_t slot = 0; slot < acknowledged_.size(); ++slot) {
    const Actor& actor = scene.actors[slot];
    acknowledged_[slot] = actor.alive ? kNever : actor.changed;
  }
}

bool SnapshotWriter::is_plausible(const Acks& acks) const {
  return !acks.any() || static_cast<std::int32_t>(next_sequence_ - acks.newest()) > 0;
}

void SnapshotWriter::acknowledge(const Acks& acks) {
  if (!acks.any()) {
    return;
  }

  moves_.acknowledge(acks);
  const auto remembered = static_cast<std::uint32_t>(sent_.size());
  for (std::uint32_t back = 0; back < acks.size(); ++back) {
    const std::uint32_t sequence = acks.newest() - back;
    if (acks.has(back) && next_sequence_ - sequence <= remembered) {
      acknowledge(sent_[sequence]);
    }
  }
}

void SnapshotWriter::acknowledge(SentPacket& packet) {
  if (packet.elapsed == kNever) {
    return;
  }

  const auto raise = [&](int slot) {
    acknowledged_[slot] = std::max(acknowledged_[slot], packet.elapsed);
  };
  for (int slot = packet.first_slot; slot < packet.end_slot; ++slot) {
    if (slot != packet.owned_slot) {
      raise(slot);
    }
  }
  if (packet.first && packet.owned_slot >= 0) {
    raise(packet.owned_slot);
  }
  packet.elapsed = kNever;
}

void SnapshotWriter::set_due(bool due) {
  due_ = due;
  first_ = true;
  owned_slot_ = -1;
  next_slot_ = 0;
}

const State* SnapshotWriter::baseline(const Scene& scene, int slot) const {
  const Actor& actor = scene.actors[slot];
  const int max_age = max_baseline_age(scene.match);
  const Elapsed ticks_ago = scene.elapsed - acknowledged_[slot];
  if (acknowledged_[slot] < actor.changed || ticks_ago > max_age) {
    return nullptr;
  }

  // A character that has caught up took more steps than the server took ticks.
  const State& state = actor.sent[scene.tick - static_cast<int>(ticks_ago)];
  return actor.state.tick - state.tick <= max_age ? &state : nullptr;
}

void SnapshotWriter::write_entry(BitWriter& writer, LabelCoder& labels, const Scene& scene,
                                 int slot) const {
  const Actor& actor = scene.actors[slot];
  // A spawn or a despawn since the tick belongs to the next snapshot.
  if (actor.changed > scene.elapsed) {
    return;
  }

  if (!actor.alive) {
    if (acknowledged_[slot] < actor.changed) {
      EntryLabel label{EntryForm::kGone, slot};
      labels.code(writer, label);
    }
    return;
  }

  const State* base = baseline(scene, slot);
  const Character& character = *scene.match.characters[actor.kind];
  State state = slot == owned_slot_ ? actor.state : observed(actor.state, character);
  EntryLabel label{.form = base != nullptr ? EntryForm::kDelta : EntryForm::kWhole,
                   .slot = slot,
                   .lag = scene.tick - state.tick,
                   .age = base != nullptr ? state.tick - base->tick : 0,
                   .generation = actor.generation,
                   .kind = actor.kind};
  labels.code(writer, label);
  code_snapshot_state(writer, state, base, character, scene.match.tick_rate);
}

std::size_t SnapshotWriter::write(std::span<std::byte, kMaxPacketBytes> packet, const Scene& scene,
                                  std::optional<Echo> echo, std::optional<Ownership> ownership,
                                  const std::optional<HitNews>& hits) {
  SnapshotHeader header{next_sequence_++, scene.tick, first_};
  if (first_) {
    header.echo = echo;
    header.ownership = ownership;
    header.hits = hits;
  }
  if (header.ownership) {
    owned_slot_ = header.ownership->slot;
    Ownership& own = *header.ownership;
    for (std::optional<Tick>* step : {&own.effect, &own.substitution, &own.hit, &own.contact}) {
      drop_if_known(*step, baseline(scene, owned_slot_));
    }
  }

  BitWriter writer = begin_packet(packet);
  code_header(writer, header);
  LabelCoder labels(scene.match, header);
  if (header.ownership) {
    write_entry(writer, labels, scene, owned_slot_);
  }

  const MoveNews news = first_ && scene.moves != nullptr
                            ? moves_.select(*scene.moves, scene.tick, header.sequence)
                            : MoveNews{};
  const std::size_t last_bits = kEndLabelBits + news_bits(news, scene.tick);

  const int first_slot = next_slot_;
  for (; next_slot_ < scene.match.max_characters; ++next_slot_) {
    const std::size_t start = writer.position();
    if (next_slot_ != owned_slot_) {
      write_entry(writer, labels, scene, next_slot_);
    }
    if (writer.bits_left() < last_bits) {
      writer.rewind(start);
      break;
    }
  }
  EntryLabel end;
  labels.code(writer, end);
  write_news(writer, news, scene.tick);

  sent_[header.sequence] = {scene.elapsed, static_cast<std::int16_t>(owned_slot_),
                            static_cast<std::int16_t>(first_slot),
                            static_cast<std::int16_t>(next_slot_), first_};
  first_ = false;
  due_ = next_slot_ < scene.match.max_characters;
  return finish_packet(packet, writer, Direction::kToClient);
}

}  // namespace surefoot
