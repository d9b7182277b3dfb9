// The `lossy` baseline's two ends of a downlink. They stand between an ordinary server and an
// ordinary client, so the runtime knows nothing of them.
//
// A packet on the link is an ordinary snapshot in which other players' characters have no
// animation, then an Update for each of those, then the snapshot's length in two bytes.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lab/link.hpp"
#include "lab/lossy/follower.hpp"
#include "net/snapshot_sizes.hpp"

namespace surefoot::lossy {

// In the first three, `match` must outlive it and `owned` is the slot of the client's own
// character.

class Sender {
 public:
  Sender(const MatchSettings& match, int owned);

  // What goes on the link in place of a packet of the server's.
  std::vector<Packet> encode(std::span<const std::byte> snapshot);

 private:
  // The last two of a character's states that were sent.
  struct Sent {
    State before;
    State now;
    Tick refreshed;
  };

  Update update_of(const Entry& entry);

  const MatchSettings* match_;
  int owned_;
  SnapshotReader reader_;
  std::vector<std::optional<Sent>> sent_;  // by slot
};

class Parser {
 public:
  Parser(const MatchSettings& match, int owned) : match_(&match), owned_(owned), reader_(match) {}

  // False if the packet cannot be decoded. What it held is good until the next call.
  bool read(std::span<const std::byte> packet, double now);
  const Snapshot& roots() const { return reader_.snapshot(); }
  const std::optional<Update>& update(std::size_t entry) const { return updates_[entry]; }
  const SnapshotReader& reader() const { return reader_; }

  // As SnapshotMeter::measure, with each Update counted in its character's entry.
  bool measure(std::span<const std::byte> packet, std::vector<EntrySize>& entries,
               std::size_t& header_bits);

 private:
  const MatchSettings* match_;
  int owned_;
  SnapshotReader reader_;
  std::vector<std::optional<Update>> updates_;  // by entry, as is the next
  std::vector<std::size_t> update_bits_;
};

class Receiver {
 public:
  Receiver(const MatchSettings& match, int owned);

  // Ordinary packets for the client, with the animation as it was decoded.
  std::vector<Packet> decode(std::span<const std::byte> packet, double now);

 private:
  const MatchSettings* match_;
  Parser parser_;
  std::vector<std::optional<Follower>> followers_;  // by slot
};

// Both ends of one client's downlink. Unless `enabled`, packets pass as they are.
class Ends {
 public:
  Ends(MatchSettings match, int owned, bool enabled);
  Ends(const Ends&) = delete;
  Ends& operator=(const Ends&) = delete;

  std::vector<Packet> encode(std::span<const std::byte> snapshot);
  std::vector<Packet> decode(const Packet& packet, double now);

 private:
  MatchSettings match_;
  std::optional<Sender> sender_;
  std::optional<Receiver> receiver_;
};

}  // namespace surefoot::lossy
