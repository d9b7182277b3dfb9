// The browser page as one HTML document.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "import/result.hpp"

namespace surefoot {

// The bundle of viewer/, which the build defines. Both are empty if it had no Node.js.
extern const std::string_view kPageScript;
extern const std::string_view kPageStyle;

enum class PageMode : std::uint8_t {
  kReport,  // it may fetch nothing at all
  kPlay,    // it may fetch from where it was served, and nowhere else
};

// Fails, and says what to install, if this build has no page.
Result<void> require_page();

// The page's script finds `data`, which may be any bytes, in base64 in the element #data.
std::string page_html(PageMode mode, std::string_view data = {});

}  // namespace surefoot
