#include "evidence/pose_evidence.hpp"

#include <bit>

#include "math/hash.hpp"
#include "math/rotation.hpp"

namespace surefoot {
namespace {

// Odd, so that multiplying by it loses nothing: 2^64 over the golden ratio.
constexpr std::uint64_t kMultiplier = 0x9E3779B97F4A7C15;

std::uint64_t word(float low, float high) {
  return std::bit_cast<std::uint32_t>(low) |
         static_cast<std::uint64_t>(std::bit_cast<std::uint32_t>(high)) << 32U;
}

std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
  return std::rotl((hash ^ value) * kMultiplier, 32);
}

}  // namespace

// It runs on every frame, so it takes a word at a time, in four chains that overlap in the CPU.
std::uint64_t hash_pose(std::span<const Transform> joints) {
  std::uint64_t a = kEmptyHash;
  std::uint64_t b = kEmptyHash;
  std::uint64_t c = kEmptyHash;
  std::uint64_t d = kEmptyHash;
  for (const auto& [rotation, translation] : joints) {
    a = mixed(a, word(rotation.x, rotation.y));
    b = mixed(b, word(rotation.z, rotation.w));
    c = mixed(c, word(translation.x, translation.y));
    d = mixed(d, word(translation.z, 0));
  }
  return mixed(mixed(mixed(mixed(kEmptyHash, a), b), c), d);
}

BothLegs leg_points(const Rig& rig, std::span<const Transform> joints) {
  BothLegs points;
  for (std::size_t side = 0; side < rig.legs.size(); ++side) {
    const Leg& leg = rig.legs[side];
    const Transform& ankle = joints[leg.ankle];
    points[side] = {joints[leg.hip].translation, joints[leg.knee].translation, ankle.translation,
                    ankle * leg.heel, ankle * leg.ball};
  }
  return points;
}

}  // namespace surefoot
