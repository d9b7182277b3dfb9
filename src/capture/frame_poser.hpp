// Poses a capture's characters again from the states that it recorded.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "capture/reader.hpp"
#include "surefoot/pose.hpp"

namespace surefoot {

// Joints are in model space, and hold until the next call.
class FramePoser {
 public:
  explicit FramePoser(const CaptureReader& capture);

  // What the event's `pose_hash` would be if this build had recorded it.
  std::uint64_t hash(const FrameEvent& frame);
  std::uint64_t hash(const PoseEvent& pose);
  std::uint64_t hash(const RewindEvent& rewind);

  std::span<const Transform> pose(std::uint16_t kind, const State& state);
  // Before smoothing and IK.
  std::span<const Transform> raw_pose(const FrameEvent& frame);
  // The raw pose with its pelvis and legs moved onto the points that were displayed. What is left
  // of a revision is missing above the hips, and toes do not bend to the ground.
  std::span<const Transform> displayed_pose(const FrameEvent& frame);

 private:
  Poser& poser_of(std::uint16_t kind);

  std::vector<CharacterPtr> characters_;
  int tick_rate_;
  std::vector<std::optional<Poser>> posers_;
  std::vector<Transform> joints_;
};

}  // namespace surefoot
