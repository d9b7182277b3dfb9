#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "match/occupant.hpp"
#include "net/acks.hpp"
#include "net/actor.hpp"
#include "net/data_codec.hpp"
#include "net/move_sender.hpp"
#include "net/snapshot_packet.hpp"

namespace surefoot {

// What a snapshot is made from.
struct Scene {
  const MatchSettings& match;
  std::span<const Occupant> occupants;
  std::span<const Actor> actors;
  const HitLog& hits;
  const Ring<DataWords>& data;  // by tick
  Tick tick;
  Elapsed elapsed = 0;
  const MoveLog* moves = nullptr;
};

// Writes one client's snapshots, each character against the last of its states that the client
// has acknowledged.
class SnapshotWriter {
 public:
  explicit SnapshotWriter(const MatchSettings& match);

  // For a new client, which knows of nobody.
  void reset(const Scene& scene);

  // False if `acks` name a packet that was never sent.
  bool is_plausible(const Acks& acks) const;
  void acknowledge(const Acks& acks);

  // Starts a snapshot, or with false gives up the rest of one.
  void set_due(bool due);
  bool due() const { return due_; }
  std::uint32_t next_sequence() const { return next_sequence_; }

  // The snapshot's next packet. Only the first carries `echo`, `ownership` and `hits`.
  std::size_t write(std::span<std::byte, kMaxPacketBytes> packet, const Scene& scene,
                    std::optional<Echo> echo, std::optional<Ownership> ownership,
                    const std::optional<HitNews>& hits);

 private:
  struct SentPacket {
    Elapsed elapsed = kNever;  // kNever once it is acknowledged
    std::int16_t owned_slot = -1;
    // It covered [first_slot, end_slot), but for the owned slot unless it was the first packet.
    std::int16_t first_slot = 0;
    std::int16_t end_slot = 0;
    bool first = false;
    bool has_data = false;
  };

  void acknowledge(SentPacket& packet);
  const State* baseline(const Scene& scene, int slot) const;
  void write_entry(BitWriter& writer, LabelCoder& labels, const Scene& scene, int slot) const;
  void write_data(BitWriter& writer, const Scene& scene) const;

  std::size_t data_size_;
  Ring<SentPacket> sent_;
  // For each slot, the latest snapshot of it that the client has.
  std::vector<Elapsed> acknowledged_;
  Elapsed acknowledged_data_ = kNever;
  std::uint32_t next_sequence_ = 0;
  MoveSender moves_;

  bool due_ = false;
  bool first_ = false;
  bool data_due_ = false;
  int owned_slot_ = -1;
  int next_slot_ = 0;
};

}  // namespace surefoot
