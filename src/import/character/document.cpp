#include "import/character/document.hpp"

#include <toml++/toml.h>

#include <algorithm>

namespace surefoot::character_file {
namespace {

// Room for the most clips, states and transitions that a character can have.
constexpr std::size_t kMaxBytes = std::size_t{1} << 20U;
// The parser recurses once for each part of a dotted key, with no limit of its own.
constexpr std::ptrdiff_t kMaxDotsInLine = 1000;

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find('\n', begin), text.size());
    lines.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return lines;
}

void check_size(std::string_view text, std::string_view file) {
  Node at{.file = file};
  if (text.size() > kMaxBytes) {
    refuse(at, "the file is larger than the 1 MiB that a character file may be; is it one?");
  }

  for (const std::string_view line : lines_of(text)) {
    if (std::count(line.begin(), line.end(), '.') > kMaxDotsInLine) {
      refuse(at, "the line has more than {} dots; split it", kMaxDotsInLine);
    }
    ++at.line;
  }
}

// The parser's own words say what it saw, and seldom what to do.
std::string_view mend_for(std::string_view problem, std::string_view line) {
  const auto has = [](std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
  };

  if (has(line, "\u201C") || has(line, "\u201D") || has(line, "\u2018") || has(line, "\u2019")) {
    return "use straight quotes";
  }
  if (has(line, "\u00A0")) {
    return "replace the no-break space with a plain one";
  }
  if (has(problem, "escape sequence") || has(problem, "unicode scalar")) {
    return "write a path with / or put it in 'single quotes'";
  }
  if (has(problem, "redefine")) {
    return "remove or rename one of the two";
  }
  if (has(problem, "inline table")) {
    return "keep { key = value, key = value } on one line, with no comma at its end";
  }
  return "write key = value, with text in \"quotes\", numbers like 0.5, true or false in lower "
         "case, and comments after #";
}

Node convert(const toml::node& from, std::string_view key, std::string_view file);

std::vector<Node> convert_entries(const toml::table& table, std::string_view file) {
  std::vector<std::pair<const toml::key*, const toml::node*>> entries;
  for (const auto& entry : table) {
    entries.emplace_back(&entry.first, &entry.second);
  }
  std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
    return a.first->source().begin < b.first->source().begin;
  });

  std::vector<Node> nodes;
  nodes.reserve(entries.size());
  for (const auto& [key, value] : entries) {
    nodes.push_back(convert(*value, key->str(), file));
  }
  return nodes;
}

Node convert(const toml::node& from, std::string_view key, std::string_view file) {
  Node node{.key = std::string(key), .file = file, .line = std::max(from.source().begin.line, 1U)};

  if (const auto* table = from.as_table()) {
    node.children = convert_entries(*table, file);
  } else if (const auto* list = from.as_array()) {
    node.kind = Node::Kind::kList;
    for (const toml::node& item : *list) {
      node.children.push_back(convert(item, key, file));
    }
  } else if (const auto* text = from.as_string()) {
    node.kind = Node::Kind::kText;
    node.text = text->get();
  } else if (const auto* whole = from.as_integer()) {
    node.kind = Node::Kind::kNumber;
    node.number = static_cast<double>(whole->get());
  } else if (const auto* real = from.as_floating_point()) {
    node.kind = Node::Kind::kNumber;
    node.number = real->get();
  } else if (const auto* truth = from.as_boolean()) {
    node.kind = Node::Kind::kTruth;
    node.truth = truth->get();
  } else {
    node.kind = Node::Kind::kDate;
  }
  return node;
}

}  // namespace

Node parse_document(std::string_view text, std::string_view file) {
  check_size(text, file);

  try {
    return convert(toml::parse(text), "", file);
  } catch (const toml::parse_error& error) {
    const std::vector<std::string_view> lines = lines_of(text);
    const Node at{.file = file, .line = std::max(error.source().begin.line, 1U)};
    const std::string_view line = at.line <= lines.size() ? lines[at.line - 1] : "";
    refuse(at, "not valid TOML at column {} ({}); {}", error.source().begin.column,
           error.description(), mend_for(error.description(), line));
  }
}

}  // namespace surefoot::character_file
