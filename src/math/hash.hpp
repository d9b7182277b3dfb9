#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace surefoot {

inline constexpr std::uint64_t kEmptyHash = 0xCBF29CE484222325;

// 64-bit FNV-1a. Pass the last result as `seed` to hash several pieces as one.
inline std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = kEmptyHash) {
  constexpr std::uint64_t kPrime = 0x100000001B3;
  for (const std::byte byte : bytes) {
    seed = (seed ^ static_cast<std::uint64_t>(byte)) * kPrime;
  }
  return seed;
}

}  // namespace surefoot
