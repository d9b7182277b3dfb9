#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "import/result.hpp"

namespace surefoot {

// The whole of a regular file of at most kMaxFileBytes.
Result<std::string> read_bytes(const std::filesystem::path& file);

// The unsigned number in up to four bytes, the least significant first.
inline std::uint32_t little_endian(std::string_view bytes) {
  std::uint32_t number = 0;
  for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
    number |= std::uint32_t{static_cast<unsigned char>(bytes[byte])} << (8 * byte);
  }
  return number;
}

}  // namespace surefoot
