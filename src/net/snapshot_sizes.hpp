// Counts where the bits of real snapshot packets go.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "net/snapshot_reader.hpp"

namespace surefoot {

struct EntrySize {
  std::uint16_t slot = 0;
  std::size_t bits = 0;  // with its slot, its tick and the reference to its baseline
  bool owned = false;    // by the client that the packet is for
  // As decoded, or null for a despawn. It holds until the next `measure`.
  const State* state = nullptr;
};

// An entry cannot be parsed without its baseline, so a meter decodes as a client does. Use one
// for each client, and give it every packet that the server writes for that client, in order.
class SnapshotMeter {
 public:
  // `match` must outlive it.
  explicit SnapshotMeter(const MatchSettings& match) : reader_(match) {}

  // Replaces `entries`. `header_bits` is all the rest of the packet, checksum and padding
  // included. Returns false if the packet cannot be decoded.
  bool measure(std::span<const std::byte> packet, std::vector<EntrySize>& entries,
               std::size_t& header_bits);

 private:
  SnapshotReader reader_;
};

}  // namespace surefoot
