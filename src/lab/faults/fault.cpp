#include "lab/faults/fault.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace surefoot {
namespace {

constexpr std::array kKinds{
    FaultKind{Bug::kInputStick, "input-stick", Stage::kInput},
    FaultKind{Bug::kInputLook, "input-look", Stage::kInput},
    FaultKind{Bug::kInputButton, "input-button", Stage::kInput},
    FaultKind{Bug::kInputPacket, "input-packet", Stage::kInput, FaultHost::kServer},
    FaultKind{Bug::kMachineMissed, "machine-missed", Stage::kMachine},
    FaultKind{Bug::kMachineStray, "machine-stray", Stage::kMachine},
    FaultKind{Bug::kMachinePhase, "machine-phase", Stage::kMachine},
    FaultKind{Bug::kMachineCarry, "machine-carry", Stage::kMachine},
    FaultKind{Bug::kBlendPhase, "blend-phase", Stage::kBlend},
    FaultKind{Bug::kBlendParameter, "blend-parameter", Stage::kBlend},
    FaultKind{Bug::kBlendStall, "blend-stall", Stage::kBlend},
    FaultKind{Bug::kRootBit, "root-bit", Stage::kRoot},
    FaultKind{Bug::kRootScale, "root-scale", Stage::kRoot},
    FaultKind{Bug::kRootYaw, "root-yaw", Stage::kRoot},
    FaultKind{Bug::kMoveBit, "move-bit", Stage::kMove},
    FaultKind{Bug::kMovePosition, "move-position", Stage::kMove},
    FaultKind{Bug::kMoveShort, "move-short", Stage::kMove},
    FaultKind{Bug::kCodecPosition, "codec-position", Stage::kCodec, FaultHost::kClient},
    FaultKind{Bug::kCodecPhase, "codec-phase", Stage::kCodec, FaultHost::kClient},
    FaultKind{Bug::kCodecCoarse, "codec-coarse", Stage::kCodec, FaultHost::kClient},
    FaultKind{Bug::kInterpJump, "interp-jump", Stage::kInterp, FaultHost::kClient},
    FaultKind{Bug::kInterpFreeze, "interp-freeze", Stage::kInterp, FaultHost::kClient},
    FaultKind{Bug::kInterpSnap, "interp-snap", Stage::kInterp, FaultHost::kClient},
    FaultKind{Bug::kInterpKick, "interp-kick", Stage::kInterp, FaultHost::kClient},
    FaultKind{Bug::kPoseBit, "pose-bit", Stage::kPose},
    FaultKind{Bug::kPoseJoint, "pose-joint", Stage::kPose},
    FaultKind{Bug::kPoseStale, "pose-stale", Stage::kPose},
    FaultKind{Bug::kIkLock, "ik-lock", Stage::kIk, FaultHost::kClient},
    FaultKind{Bug::kIkDrag, "ik-drag", Stage::kIk, FaultHost::kClient},
    FaultKind{Bug::kIkOffset, "ik-offset", Stage::kIk, FaultHost::kClient},
    FaultKind{Bug::kAssetsRoot, "assets-root", Stage::kAssets},
    FaultKind{Bug::kAssetsKeys, "assets-keys", Stage::kAssets},
    FaultKind{Bug::kAssetsGraph, "assets-graph", Stage::kAssets},
    FaultKind{Bug::kAssetsBody, "assets-body", Stage::kAssets},
    FaultKind{Bug::kAssetsLevel, "assets-level", Stage::kAssets},
    FaultKind{Bug::kClockInput, "clock-input", Stage::kClock},
    FaultKind{Bug::kClockSkip, "clock-skip", Stage::kClock},
    FaultKind{Bug::kClockDouble, "clock-double", Stage::kClock},
    FaultKind{Bug::kClockRate, "clock-rate", Stage::kClock},
    FaultKind{Bug::kClockRewind, "clock-rewind", Stage::kClock, FaultHost::kServer},
};

}  // namespace

std::span<const FaultKind> fault_kinds() {
  return kKinds;
}

const FaultKind* fault_named(std::string_view name) {
  const auto* found = std::find_if(kKinds.begin(), kKinds.end(),
                                   [name](const FaultKind& kind) { return kind.name == name; });
  return found != kKinds.end() ? found : nullptr;
}

float with_bit_flipped(float value) {
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(value) ^ 1U);
}

}  // namespace surefoot
