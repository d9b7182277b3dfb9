// What tests and fuzzers do with captures and serialised assets.
#pragma once

#include <string>
#include <string_view>

#include "import/result.hpp"

namespace surefoot::test {

// Each reads any bytes, and then uses all that it accepted as the commands would.
Result<void> use_capture(std::string bytes);
Result<void> use_character(std::string_view bytes);

// The same capture with no chunk compressed, so that changing a byte changes one field.
std::string uncompressed(std::string_view capture);

// Makes the checksums of chunks and of assets right again, so that damage gets past them.
std::string with_checksums_repaired(std::string capture);

}  // namespace surefoot::test
