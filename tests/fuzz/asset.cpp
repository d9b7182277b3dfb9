#include <cstdint>

#include "asset/serialise.hpp"
#include "support/captures.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace surefoot;
  const std::string asset(bytes, bytes + size);
  test::use_character(asset);

  const Deserialised<LevelGeometry> level = deserialise_level(asset);
  make_world(level.value)->cast_down({}, 1);
  return 0;
}
