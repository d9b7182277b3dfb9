#include <cstdint>

#include "support/captures.hpp"

// A checksum would stop every mutation at the door, so they are repaired first.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace surefoot::test;
  use_capture(with_checksums_repaired({bytes, bytes + size}));
  return 0;
}
