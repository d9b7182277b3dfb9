#include "lab/faults/witness.hpp"

#include <algorithm>

#include "capture/fields.hpp"
#include "math/hash.hpp"

namespace surefoot {
namespace {

// For values with no padding.
template <typename... Values>
std::uint64_t hash_all(const Values&... values) {
  std::uint64_t hash = kEmptyHash;
  ((hash = hash_bytes(std::as_bytes(std::span(&values, 1)), hash)), ...);
  return hash;
}

}  // namespace

void Witness::record(const Event& event) {
  const auto keep = [&](const Subject& subject, Tick tick, std::uint64_t hash) {
    lanes_[{event.body.index(), subject.id.slot}].push_back({events_++, tick, hash});
  };

  if (const auto* step = std::get_if<StepEvent>(&event.body)) {
    const std::vector<double> values = field_values(*step);
    keep(step->subject, step->after.tick, hash_bytes(std::as_bytes(std::span(values))));
  } else if (const auto* decoded = std::get_if<DecodedEvent>(&event.body)) {
    keep(decoded->subject, decoded->state.tick, hash(decoded->state));
  } else if (const auto* pose = std::get_if<PoseEvent>(&event.body)) {
    keep(pose->subject, pose->state.tick, pose->pose_hash);
  } else if (const auto* frame = std::get_if<FrameEvent>(&event.body)) {
    keep(frame->subject, frame->time.tick,
         hash_all(frame->position, frame->yaw, frame->pose_hash, frame->after_ik));
  }
}

std::optional<Tick> Witness::first_change_from(const Witness& other) const {
  const Digest* first = nullptr;
  for (const auto& [lane, ours] : lanes_) {
    const auto theirs = other.lanes_.find(lane);
    if (theirs == other.lanes_.end()) {
      continue;
    }

    const auto [changed, unchanged] =
        std::mismatch(ours.begin(), ours.end(), theirs->second.begin(), theirs->second.end(),
                      [](const Digest& a, const Digest& b) { return a.hash == b.hash; });
    if (changed != ours.end() && unchanged != theirs->second.end() &&
        (first == nullptr || changed->order < first->order)) {
      first = &*changed;
    }
  }
  return first != nullptr ? std::optional(first->tick) : std::nullopt;
}

}  // namespace surefoot
