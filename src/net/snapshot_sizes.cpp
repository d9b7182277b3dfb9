#include "net/snapshot_sizes.hpp"

namespace surefoot {

bool SnapshotMeter::measure(std::span<const std::byte> packet, std::vector<EntrySize>& entries,
                            std::size_t& header_bits) {
  entries.clear();
  header_bits = packet.size() * 8;
  if (reader_.read(packet, 0) != Verdict::kGood) {
    return false;
  }

  const Snapshot& snapshot = reader_.snapshot();
  for (const Entry& entry : snapshot.entries) {
    entries.push_back({.slot = static_cast<std::uint16_t>(entry.label.slot),
                       .bits = entry.bits,
                       .owned = entries.empty() && snapshot.header.ownership.has_value(),
                       .state = entry.label.form == EntryForm::kGone ? nullptr : &entry.state});
    header_bits -= entry.bits;
  }
  return true;
}

}  // namespace surefoot
