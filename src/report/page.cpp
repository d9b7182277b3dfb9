#include "report/page.hpp"

#include <algorithm>

namespace surefoot {
namespace {

constexpr std::string_view kDocument = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; connect-src {connect}; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Surefoot</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body data-mode="{mode}">
<noscript>This page needs JavaScript. Save it, and open it in a browser.</noscript>
<script id="data" type="application/octet-stream">{data}</script>
<script>{script}</script>
</body>
</html>
)";

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  text.reserve(bytes.size() / 3 * 4 + 4);

  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::uint32_t group = 0;
    for (std::size_t byte = 0; byte < 3; ++byte) {
      group = group << 8U | (byte < count ? static_cast<std::uint8_t>(bytes[at + byte]) : 0U);
    }
    for (std::size_t digit = 0; digit < 4; ++digit) {
      text += digit <= count ? kDigits[group >> (18 - 6 * digit) & 63U] : '=';
    }
  }
  return text;
}

}  // namespace

Result<void> require_page() {
  if (kPageScript.empty()) {
    return fail(
        "this build has no browser page; install Node.js 18 or later and npm, and build again "
        "with SUREFOOT_PAGE on, as scripts/build does");
  }
  return {};
}

std::string page_html(PageMode mode, std::string_view data) {
  const bool live = mode == PageMode::kPlay;
  return fmt::format(kDocument, fmt::arg("connect", live ? "'self'" : "'none'"),
                     fmt::arg("mode", live ? "play" : "report"), fmt::arg("style", kPageStyle),
                     fmt::arg("data", base64(data)), fmt::arg("script", kPageScript));
}

}  // namespace surefoot
