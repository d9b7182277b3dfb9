#pragma once

#include <map>
#include <optional>
#include <vector>

#include "evidence/events.hpp"

namespace surefoot {

// Keeps a digest of all that one peer stepped, decoded, posed and displayed. It knows nothing of
// faults or of diagnosis, so two of them say without bias when a fault first changed anything.
class Witness : public Recorder {
 public:
  void record(const Event& event) override;

  // The tick of this peer's first event that is not as it is in `other`.
  std::optional<Tick> first_change_from(const Witness& other) const;

 private:
  struct Digest {
    std::uint64_t order = 0;
    Tick tick;
    std::uint64_t hash = 0;
  };

  // By type of event and slot, so that an event that only came sooner or later is no change.
  std::map<std::pair<std::size_t, std::uint16_t>, std::vector<Digest>> lanes_;
  std::uint64_t events_ = 0;
};

}  // namespace surefoot
