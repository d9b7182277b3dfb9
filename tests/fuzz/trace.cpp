#include <array>
#include <cstdint>

#include "capture/trace/read.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace surefoot;
  const std::array texts{TraceText{"client.csv", {bytes, bytes + size}}};
  Warnings warnings;
  read_traces(texts, {.map = {"PosX=move.x"}}, warnings);
  return 0;
}
