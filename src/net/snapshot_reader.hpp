#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "match/history.hpp"
#include "net/acks.hpp"
#include "net/data_history.hpp"
#include "net/move_codec.hpp"
#include "net/snapshot_packet.hpp"

namespace surefoot {

// A character's slot on a client: what the server has said of it.
struct Remote {
  explicit Remote(const MatchSettings& match) : states(history_ticks(match)) {}

  bool alive = false;
  std::uint16_t generation = 0;
  std::uint16_t kind = 0;
  // The first snapshot that showed this generation, and the latest to speak of the slot.
  Elapsed since = kNever;
  Elapsed latest = kNever;

  History states;
  double received_at = 0;  // of its newest state
};

struct Entry {
  EntryLabel label;
  State state;
  std::size_t bits = 0;  // of both
};

struct Snapshot {
  SnapshotHeader header;
  Elapsed elapsed = 0;  // from the first snapshot that this client got
  std::span<const Entry> entries;
  const DataWords* data = nullptr;  // the game's, if this packet has it
  MoveNews news;
};

enum class Verdict : std::uint8_t {
  kGood,
  kStale,  // so late that its baselines are gone
  kMalformed,
};

// Turns snapshot packets into each character's history. A packet is decoded and checked in full
// before anything is kept, and keeping one twice or out of order does no harm.
class SnapshotReader {
 public:
  // `match` must outlive it.
  explicit SnapshotReader(const MatchSettings& match);

  // `now` is in seconds.
  Verdict read(std::span<const std::byte> packet, double now);

  // The packet that was just read, if it was good.
  const Snapshot& snapshot() const { return snapshot_; }
  Tick newest_tick() const { return newest_tick_; }
  std::span<const Remote> remotes() const { return remotes_; }
  const DataHistory& data() const { return data_; }
  const Acks& acks() const { return acks_; }

 private:
  bool is_plausible(const SnapshotHeader& header, double now) const;
  bool is_newest(const SnapshotHeader& header) const;
  Verdict decode_entries(BitReader& reader);
  Verdict decode_state(BitReader& reader, Entry& entry) const;
  Verdict decode_data(BitReader& reader);
  bool follows_on(const Entry& entry) const;
  void keep(const Entry& entry, double now);

  const MatchSettings& match_;
  std::vector<Remote> remotes_;
  DataHistory data_;
  Acks acks_;

  // Of the packet with the newest sequence.
  Tick newest_tick_;
  Elapsed newest_elapsed_ = 0;
  double newest_at_ = 0;

  std::vector<Entry> entries_;  // scratch for one packet
  std::vector<HostMove> moves_;
  DataWords new_data_;
  Snapshot snapshot_;
};

}  // namespace surefoot
