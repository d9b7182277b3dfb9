#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "import/result.hpp"

namespace surefoot {

// Bytes in any common encoding, as UTF-8 with no byte-order mark and "\n" ending its lines.
Result<std::string> decode_text(std::string bytes, const std::string& file);

// The size of the UTF-8 character that starts `text`, or 0 if none does.
std::size_t utf8_character_size(std::string_view text);

// Changes ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

// Text from a file, in quotes and short enough for a message.
std::string excerpt(std::string_view text);

}  // namespace surefoot
