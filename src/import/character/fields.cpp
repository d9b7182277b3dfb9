#include "import/character/fields.hpp"

namespace surefoot::character_file {
namespace {

std::string described(const Node& node) {
  switch (node.kind) {
    case Node::Kind::kTable:
      return "a table";
    case Node::Kind::kList:
      return "a list";
    case Node::Kind::kText:
      return fmt::format("the text \"{}\"", node.text);
    case Node::Kind::kNumber:
      return fmt::format("the number {}", node.number);
    case Node::Kind::kTruth:
      return node.truth ? "true" : "false";
    default:
      return "a date or time";
  }
}

void expect(const Node& node, Node::Kind kind, std::string_view wanted) {
  if (node.kind != kind) {
    refuse(node, "\"{}\" is {}; write {}", node.key, described(node), wanted);
  }
}

}  // namespace

float as_number(const Node& node, const Range& range) {
  expect(node, Node::Kind::kNumber, "a number, with no quotes");

  // Written so that a NaN fails too.
  const bool within = node.number >= range.least && node.number <= range.most;
  if (!within) {
    refuse(node, "\"{}\" is {}, which is out of range; use {} to {}{}{}", node.key, node.number,
           range.least, range.most, range.unit.empty() ? "" : " ", range.unit);
  }

  // Hosts differ on whether a denormal is zero, and nothing this small means anything.
  constexpr double kSmallest = 1e-9;
  return node.number > -kSmallest && node.number < kSmallest ? 0 : static_cast<float>(node.number);
}

int as_whole_number(const Node& node, const Range& range) {
  const auto whole = static_cast<int>(as_number(node, range));
  if (whole != node.number) {
    refuse(node, "\"{}\" is {}; write a whole number{}{}", node.key, node.number,
           range.unit.empty() ? "" : " of ", range.unit);
  }
  return whole;
}

bool as_truth(const Node& node) {
  expect(node, Node::Kind::kTruth, "true or false, with no quotes");
  return node.truth;
}

const std::string& as_text(const Node& node) {
  expect(node, Node::Kind::kText, "text in quotes");
  if (node.text.empty()) {
    refuse(node, "\"{}\" is empty; fill it in or remove it", node.key);
  }
  return node.text;
}

std::span<const Node> as_list(const Node& node) {
  return node.kind == Node::Kind::kList ? std::span<const Node>(node.children)
                                        : std::span<const Node>(&node, 1);
}

std::size_t as_index(const Node& node, std::string_view what, const Names& names) {
  if (node.kind != Node::Kind::kText && !names.empty()) {
    expect(node, Node::Kind::kText, listed(names));
  }

  const std::optional<std::size_t> index = index_of(as_text(node), names);
  if (!index) {
    refuse(node, "unknown {} \"{}\"; {}", what, node.text, suggestion(node.text, names));
  }
  return *index;
}

void check_count(std::span<const Node> nodes, std::size_t limit, std::string_view what) {
  if (nodes.size() > limit) {
    refuse(nodes[limit], "there are {} {}, and the limit is {}; remove some", nodes.size(), what,
           limit);
  }
}

Table::Table(const Node& node, std::string title, const Names& keys)
    : node_(node), title_(std::move(title)) {
  if (node.kind != Node::Kind::kTable) {
    refuse(node, "{} is {}; write a table, as in {{ {} = ... }}", title_, described(node),
           keys.front());
  }

  for (const Node& child : node.children) {
    if (!index_of(child.key, keys)) {
      refuse(child, "unknown key \"{}\" in {}; {}", child.key, title_, suggestion(child.key, keys));
    }
  }
}

const Node* Table::find(std::string_view key) const {
  for (const Node& child : node_.children) {
    if (child.key == key) {
      return &child;
    }
  }
  return nullptr;
}

const Node& Table::require(std::string_view key, std::string_view example) const {
  const Node* found = find(key);
  if (found == nullptr) {
    refuse(node_, "{} has no \"{}\"; add it, as in {} = {}", title_, key, key, example);
  }
  return *found;
}

float Table::number(std::string_view key, const Range& range, float otherwise) const {
  const Node* found = find(key);
  return found != nullptr ? as_number(*found, range) : otherwise;
}

bool Table::truth(std::string_view key, bool otherwise) const {
  const Node* found = find(key);
  return found != nullptr ? as_truth(*found) : otherwise;
}

Groups Table::groups(std::string_view key, Groups otherwise) const {
  Groups listed = 0;
  for (const Node& group : list(key)) {
    const float number = as_number(group, {0, 15, ""});
    if (number != static_cast<float>(static_cast<int>(number))) {
      refuse(group, "{:g} is not a group; use a whole number from 0 to 15", number);
    }
    listed |= static_cast<Groups>(1U << static_cast<unsigned>(number));
  }
  return find(key) != nullptr ? listed : otherwise;
}

std::span<const Node> Table::list(std::string_view key) const {
  const Node* found = find(key);
  return found != nullptr ? as_list(*found) : std::span<const Node>();
}

std::span<const Node> Table::entries(std::string_view key) const {
  const Node* found = find(key);
  if (found == nullptr) {
    return {};
  }

  expect(*found, Node::Kind::kTable, fmt::format("a [{}.NAME] table for each", key));
  for (const Node& entry : found->children) {
    if (entry.key.empty()) {
      refuse(entry, "an entry of [{}] has an empty name; give it one", key);
    }
  }
  return found->children;
}

}  // namespace surefoot::character_file
