#pragma once

#include <deque>
#include <map>
#include <vector>

#include "capture/reader.hpp"
#include "diagnose/report.hpp"

namespace surefoot::diagnosing {

// One peer's latest transitions, effects and network trouble.
class Recent {
 public:
  // `capture` must outlive it.
  explicit Recent(const CaptureReader& capture) : capture_(&capture) {}

  void add(const Event& event);

  // Adds what bears on one character and happened at `tick` or in the second before.
  void recall(std::uint16_t slot, Tick tick, std::vector<Precursor>& into) const;

 private:
  struct Entry {
    Tick tick;
    Precursor::Kind kind = Precursor::Kind::kNetwork;
    std::string text;
  };

  struct Arrival {
    std::uint32_t sequence = 0;
    double time = 0;
  };

  void add_step(const StepEvent& step);
  void add_packet(const PacketEvent& packet, double time);
  static void keep(std::deque<Entry>& entries, Entry entry);

  const CaptureReader* capture_;
  std::map<std::uint16_t, std::deque<Entry>> by_slot_;
  std::deque<Entry> of_link_;
  std::optional<Arrival> newest_snapshot_;
};

}  // namespace surefoot::diagnosing
