#include "import/character/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace surefoot::character_file {
namespace {

constexpr std::size_t kMostListed = 24;
// Comparing costs the product of two lengths, and nobody types a longer name.
constexpr std::size_t kLongestCompared = 100;

std::string folded(std::string_view name) {
  std::string text(name.substr(0, kLongestCompared));
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') {
      letter = static_cast<char>(letter - 'A' + 'a');
    }
  }
  return text;
}

// Letters to add, drop, change or swap with a neighbour.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> last = row;
  std::vector<std::size_t> before_last = row;

  for (std::size_t i = 1; i <= a.size(); ++i) {
    before_last.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before_last[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::size_t> index_of(std::string_view name, const Names& names) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) {
    return std::nullopt;
  }
  return static_cast<std::size_t>(found - names.begin());
}

std::string listed(const Names& names) {
  std::string text;
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (at == kMostListed) {
      return fmt::format("{} or one of {} more", text, names.size() - at);
    }
    const std::string_view separator = at + 1 == names.size() ? " or " : ", ";
    text += fmt::format("{}\"{}\"", at == 0 ? "" : separator, names[at]);
  }
  return text;
}

std::string suggestion(std::string_view name, const Names& known) {
  if (known.empty()) {
    return "there are none yet, so define it";
  }

  const std::string typed = folded(name);
  std::optional<std::string_view> nearest;
  std::size_t fewest = std::max<std::size_t>(typed.size() / 3, 1) + 1;
  for (const std::string_view candidate : known) {
    const std::size_t edits = edits_between(typed, folded(candidate));
    if (edits < fewest) {
      fewest = edits;
      nearest = candidate;
    }
  }
  return nearest ? fmt::format("did you mean \"{}\"?", *nearest) : "use " + listed(known);
}

}  // namespace surefoot::character_file
