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
    : data_size_(data_size_of(match)),
      sent_(history_ticks(match) *
            ((data_size_ > 0 ? 2 : 1) + match.max_characters / kCharactersPerPacket)),
      acknowledged_(static_cast<std::size_t>(match.max_characters)),
      moves_(match) {}

void SnapshotWriter::reset(const Scene& scene) {
  sent_.fill({});
  moves_.reset();
  acknowledged_data_ = kNever;
  next_sequence_ = scene.tick.value;
  due_ = false;

  // It need not be told of those who left before it came.
  for (std::size_t slot = 0; slot < acknowledged_.size(); ++slot) {
    acknowledged_[slot] = scene.occupants[slot].alive ? kNever : scene.actors[slot].changed;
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
  if (packet.has_data) {
    acknowledged_data_ = std::max(acknowledged_data_, packet.elapsed);
  }
  packet.elapsed = kNever;
}

void SnapshotWriter::set_due(bool due) {
  due_ = due;
  first_ = true;
  data_due_ = data_size_ > 0;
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
  return scene.occupants[slot].state.tick - state.tick <= max_age ? &state : nullptr;
}

void SnapshotWriter::write_entry(BitWriter& writer, LabelCoder& labels, const Scene& scene,
                                 int slot) const {
  const Actor& actor = scene.actors[slot];
  const Occupant& occupant = scene.occupants[slot];
  // A spawn or a despawn since the tick belongs to the next snapshot.
  if (actor.changed > scene.elapsed) {
    return;
  }

  if (!occupant.alive) {
    if (acknowledged_[slot] < actor.changed) {
      EntryLabel label{EntryForm::kGone, slot};
      labels.code(writer, label);
    }
    return;
  }

  const State* base = baseline(scene, slot);
  const Character& character = *scene.match.characters[occupant.kind];
  State state = slot == owned_slot_ ? occupant.state : observed(occupant.state, character);
  EntryLabel label{.form = base != nullptr ? EntryForm::kDelta : EntryForm::kWhole,
                   .slot = slot,
                   .lag = scene.tick - state.tick,
                   .age = base != nullptr ? state.tick - base->tick : 0,
                   .generation = occupant.generation,
                   .kind = occupant.kind};
  labels.code(writer, label);
  code_snapshot_state(writer, state, base, character, scene.match.tick_rate);
}

void SnapshotWriter::write_data(BitWriter& writer, const Scene& scene) const {
  const Elapsed ticks_ago = scene.elapsed - acknowledged_data_;
  int age = ticks_ago <= max_baseline_age(scene.match) ? static_cast<int>(ticks_ago) : 0;
  DataWords data = scene.data[scene.tick];
  code_data_age(writer, age, scene.match);
  code_data(writer, data, age > 0 ? scene.data[scene.tick - age] : DataWords{}, data_size_);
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
  std::size_t last_bits = kEndLabelBits + (data_size_ > 0 ? 1 : 0) + news_bits(news, scene.tick);

  // The game's data goes in the first packet that has room for it.
  BitWriter data_counter({});
  if (data_due_) {
    write_data(data_counter, scene);
  }
  const bool has_data = data_due_ && last_bits + data_counter.position() <= writer.bits_left();
  last_bits += has_data ? data_counter.position() : 0;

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
  if (data_size_ > 0 && code_flag(writer, has_data)) {
    write_data(writer, scene);
    data_due_ = false;
  }
  write_news(writer, news, scene.tick);

  sent_[header.sequence] = {scene.elapsed,
                            static_cast<std::int16_t>(owned_slot_),
                            static_cast<std::int16_t>(first_slot),
                            static_cast<std::int16_t>(next_slot_),
                            first_,
                            has_data};
  first_ = false;
  due_ = next_slot_ < scene.match.max_characters || data_due_;
  return finish_packet(packet, writer, Direction::kToClient);
}

}  // namespace surefoot
