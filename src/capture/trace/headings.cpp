#include "capture/trace/headings.hpp"

#include <algorithm>
#include <array>

#include "capture/trace/numbers.hpp"
#include "import/read/text.hpp"

namespace surefoot::tracing {
namespace {

using Kind = Heading::Kind;

constexpr std::array<std::string_view, 10> kStages{"input", "machine", "blend", "root", "move",
                                                   "codec", "interp",  "pose",  "ik",   "assets"};

struct Keyword {
  std::string_view name;
  Kind kind;
  double seconds = 1;
};

constexpr std::array<Keyword, 9> kKeywords{{{"tick", Kind::kTick},
                                            {"time", Kind::kTime},
                                            {"time_s", Kind::kTime},
                                            {"time_seconds", Kind::kTime},
                                            {"time_ms", Kind::kTime, 1e-3},
                                            {"time_us", Kind::kTime, 1e-6},
                                            {"peer", Kind::kPeer},
                                            {"character", Kind::kCharacter},
                                            {"role", Kind::kRole}}};

// In lower case, with one "_" for each run of spaces and punctuation between words.
std::string plain_name(std::string_view name) {
  constexpr std::string_view kPunctuation = " \t\n._-/:()[]#'";
  std::string plain;
  bool apart = false;
  for (const char letter : lower_case(trimmed(name))) {
    if (kPunctuation.find(letter) != std::string_view::npos) {
      apart = !plain.empty();
      continue;
    }
    plain += apart ? "_" : "";
    plain += letter;
    apart = false;
  }
  return plain;
}

std::string_view without_unit(std::string_view name) {
  name = trimmed(name);
  const std::size_t bracket = std::min(name.rfind(" ("), name.rfind(" ["));
  return name.ends_with(')') || name.ends_with(']') ? name.substr(0, bracket) : name;
}

bool is_usual_field(std::string_view stage, std::string_view field) {
  return is_coordinate(stage, field) || field == "x" || field == "y" || field == "z" ||
         field == "yaw" || field == "state" || field == "phase" || field.ends_with("_planted");
}

Heading read_unmapped(std::string_view name) {
  const std::string whole = plain_name(name);
  for (const Keyword& keyword : kKeywords) {
    if (whole == keyword.name) {
      return {.kind = keyword.kind, .seconds = keyword.seconds};
    }
  }
  if (whole == "assets") {
    return {.kind = Kind::kValue, .stage = whole, .field = "id"};
  }

  // Only with the dot, since a column such as "clock_ms" is a peer's own time.
  constexpr std::string_view kClock = "clock_";
  if (whole.starts_with(kClock) && name.find('.') != std::string_view::npos) {
    return {.kind = Kind::kValue, .stage = "clock", .field = whole.substr(kClock.size())};
  }

  const std::string plain = plain_name(without_unit(name));
  const std::size_t split = plain.find('_');
  Heading heading{.stage = plain.substr(0, split)};
  if (split == std::string::npos ||
      std::find(kStages.begin(), kStages.end(), heading.stage) == kStages.end()) {
    return {};
  }

  heading.kind = Kind::kValue;
  heading.field = plain.substr(split + 1);
  heading.doubtful =
      name.find('.') == std::string_view::npos && !is_usual_field(heading.stage, heading.field);

  // A vector that is logged whole has parts x, y and z, whatever it stands for.
  if (heading.stage == "root" && heading.field.size() == 1 &&
      is_coordinate("root", heading.field)) {
    heading.field = fmt::format("v{}", heading.field);
  }
  return heading;
}

}  // namespace

Result<Headings> Headings::with_map(std::span<const std::string> map) {
  Headings headings;
  for (std::string_view rest : map) {
    while (!rest.empty()) {
      const std::string_view entry = rest.substr(0, rest.find(',', rest.find('=')));
      rest.remove_prefix(std::min(entry.size() + 1, rest.size()));

      const std::size_t equals = entry.rfind('=');
      Heading heading = read_unmapped(entry.substr(equals + 1));
      const bool ignored = trimmed(entry.substr(equals + 1)).empty();
      if (equals == std::string_view::npos || (heading.kind == Kind::kOther && !ignored)) {
        return fail(
            "--map {}: does not map a header to a column; write it as 'PosX=move.x', ending in "
            "tick, time, peer, character, role, or a field of {}",
            excerpt(entry), "input, machine, blend, root, move, codec, interp, pose, ik or assets");
      }
      heading.doubtful = false;
      headings.mapped_[plain_name(entry.substr(0, equals))] = heading;
    }
  }
  return headings;
}

Heading Headings::read(std::string_view name) const {
  const auto found = mapped_.find(plain_name(name));
  return found != mapped_.end() ? found->second : read_unmapped(name);
}

bool is_coordinate(std::string_view stage, std::string_view field) {
  if (stage == "input" || stage == "machine" || stage == "blend" || stage == "assets") {
    return false;
  }

  std::string_view last_word = field.substr(field.rfind('_') + 1);
  last_word.remove_prefix(last_word.starts_with('v') ? 1 : 0);
  return last_word == "x" || last_word == "y" || last_word == "z";
}

}  // namespace surefoot::tracing
