#include "net/packet.hpp"

#include <array>
#include <cassert>

namespace surefoot {
namespace {

constexpr std::array<std::uint32_t, 256> kCrcTable = [] {
  constexpr std::uint32_t kReversedPolynomial = 0xEDB88320;
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    std::uint32_t remainder = byte;
    for (int bit = 0; bit < 8; ++bit) {
      remainder = (remainder >> 1U) ^ ((remainder & 1U) * kReversedPolynomial);
    }
    table[byte] = remainder;
  }
  return table;
}();

std::uint32_t checksum(std::span<const std::byte> packet, Direction direction) {
  const std::array<std::byte, 2> unsent{std::byte{kProtocolVersion},
                                        static_cast<std::byte>(direction)};
  return crc32(packet.subspan(kChecksumBytes), crc32(unsent));
}

}  // namespace

std::uint32_t crc32(std::span<const std::byte> bytes, std::uint32_t seed) {
  std::uint32_t remainder = ~seed;
  for (const std::byte byte : bytes) {
    const std::uint32_t index = (remainder ^ static_cast<std::uint32_t>(byte)) & 0xFFU;
    remainder = kCrcTable[index] ^ (remainder >> 8U);
  }
  return ~remainder;
}

void seal_packet(std::span<std::byte> packet, Direction direction) {
  std::uint32_t sum = checksum(packet, direction);
  BitWriter writer(packet);
  code_raw(writer, sum);
}

BitWriter begin_packet(std::span<std::byte, kMaxPacketBytes> packet) {
  return BitWriter(packet.subspan(kChecksumBytes));
}

std::size_t finish_packet(std::span<std::byte, kMaxPacketBytes> packet, BitWriter& writer,
                          Direction direction) {
  assert(writer.ok());
  std::uint32_t padding = 0;
  writer.bits(padding, static_cast<int>(writer.bits_left() % 8));

  const std::size_t size = kChecksumBytes + writer.position() / 8;
  seal_packet(packet.first(size), direction);
  return size;
}

std::optional<BitReader> open_packet(std::span<const std::byte> packet, Direction direction) {
  if (packet.size() <= kChecksumBytes || packet.size() > kMaxPacketBytes) {
    return std::nullopt;
  }

  std::uint32_t sum = 0;
  BitReader reader(packet);
  code_raw(reader, sum);
  if (sum != checksum(packet, direction)) {
    return std::nullopt;
  }
  return BitReader(packet.subspan(kChecksumBytes));
}

}  // namespace surefoot
