// Why feet slid, for each character and role in one capture.
#pragma once

#include <map>
#include <utility>

#include "capture/reader.hpp"
#include "diagnose/slide/plants.hpp"

namespace surefoot {

class SlideSummary {
 public:
  SlideSummary(std::string peer, std::vector<CharacterPtr> characters)
      : peer_(std::move(peer)), characters_(std::move(characters)) {}

  void add(const TracedPlant& plant);

  // In order of slot.
  std::vector<SlideBreakdown> breakdowns() const;

 private:
  std::string peer_;
  std::vector<CharacterPtr> characters_;
  std::map<std::pair<std::uint16_t, SlideRole>, SlideBreakdown> totals_;
};

// Reads `capture` from its first event, and adds to the slides and the notes of `diagnosis`.
Result<void> diagnose_slides(CaptureReader& capture, Diagnosis& diagnosis);

}  // namespace surefoot
