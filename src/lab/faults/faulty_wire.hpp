// Bugs in a codec: a packet is decoded, changed, coded again and given a good checksum.
#pragma once

#include "lab/faults/fault.hpp"
#include "lab/sim/settings.hpp"
#include "net/snapshot_reader.hpp"

namespace surefoot {

// The server goes on coding against its own baselines, so an error lives on in later deltas.
class FaultySnapshots : public PacketFilter {
 public:
  FaultySnapshots(const Fault& fault, MatchSettings match);
  FaultySnapshots(const FaultySnapshots&) = delete;
  FaultySnapshots& operator=(const FaultySnapshots&) = delete;

  void filter(int player, Packet& packet, double now) override;

 private:
  State damaged(const Entry& entry) const;

  Fault fault_;
  Trigger trigger_;
  MatchSettings match_;
  SnapshotReader reader_;  // of the packets as they were sent
};

class FaultyInputs : public PacketFilter {
 public:
  FaultyInputs(const Fault& fault, MatchSettings match);

  void filter(int player, Packet& packet, double now) override;

 private:
  void damage(Tick tick, Input& input, Claims* claims) const;

  Fault fault_;
  MatchSettings match_;
  std::vector<Input> inputs_;
  std::vector<Claims> claims_;  // empty unless characters meet
};

}  // namespace surefoot
