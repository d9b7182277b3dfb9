#pragma once

#include <optional>
#include <vector>

#include "evidence/events.hpp"
#include "net/snapshot_reader.hpp"

namespace surefoot {

// Turns what a client does into events. With no recorder it does nothing.
class ClientEvidence {
 public:
  explicit ClientEvidence(const ClientSettings& settings);

  // Dates the events that follow.
  void set_time(double now) { now_ = now; }
  double time() const { return now_; }

  template <typename Body>
  void record(const Body& body) const {
    if (recorder_ != nullptr) {
      recorder_->record({now_, body});
    }
  }

  // `reader` has just read a packet of this many bytes.
  void received(const SnapshotReader& reader, Verdict verdict, std::size_t bytes);

 private:
  void follow_life(std::uint16_t slot, const Remote& remote);

  Recorder* recorder_;
  double now_ = 0;
  // By slot: who was last recorded as there, with its newest state.
  std::vector<std::optional<LifeEvent>> living_;
};

}  // namespace surefoot
