#pragma once

#include <fmt/core.h>

#include <string>
#include <tl/expected.hpp>
#include <utility>
#include <vector>

namespace surefoot {

// A value, or a message for the user: "file:line: cause; mend". The command adds "error: ".
template <typename Value>
using Result = tl::expected<Value, std::string>;

using Warnings = std::vector<std::string>;

template <typename... Arguments>
tl::unexpected<std::string> fail(fmt::format_string<Arguments...> format,
                                 Arguments&&... arguments) {
  return tl::unexpected(fmt::format(format, std::forward<Arguments>(arguments)...));
}

// Passes on the error of a Result of another type.
template <typename Value>
tl::unexpected<std::string> error_of(const Result<Value>& result) {
  return tl::unexpected(result.error());
}

}  // namespace surefoot
