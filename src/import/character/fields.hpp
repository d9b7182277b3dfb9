// Typed values from the tree. Each function refuses a node that is not what it asks for.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "import/character/document.hpp"
#include "import/character/names.hpp"
#include "surefoot/world.hpp"

namespace surefoot::character_file {

// Both ends are allowed.
struct Range {
  double least = 0;
  double most = 0;
  std::string_view unit;
};

float as_number(const Node& node, const Range& range);
int as_whole_number(const Node& node, const Range& range);
bool as_truth(const Node& node);
const std::string& as_text(const Node& node);  // not empty

// The items of a list. Anything else is a list of itself.
std::span<const Node> as_list(const Node& node);

// Which of `names` the node is. `what` says what they are the names of.
std::size_t as_index(const Node& node, std::string_view what, const Names& names);

template <typename Value>
Value as_choice(const Node& node,
                std::initializer_list<std::pair<std::string_view, Value>> choices) {
  Names names;
  for (const auto& choice : choices) {
    names.push_back(choice.first);
  }
  return choices.begin()[as_index(node, node.key + " value", names)].second;
}

// Refuses the first of `nodes` that is past the limit.
void check_count(std::span<const Node> nodes, std::size_t limit, std::string_view what);

// A table that holds only known keys.
class Table {
 public:
  // `title` names it in messages.
  Table(const Node& node, std::string title, const Names& keys);

  const Node& node() const { return node_; }
  const Node* find(std::string_view key) const;
  // `example` is a value to show if the key is missing.
  const Node& require(std::string_view key, std::string_view example) const;

  float number(std::string_view key, const Range& range, float otherwise) const;
  bool truth(std::string_view key, bool otherwise) const;
  Groups groups(std::string_view key, Groups otherwise) const;

  // These are empty if the key is missing.
  std::span<const Node> list(std::string_view key) const;
  std::span<const Node> entries(std::string_view key) const;  // of a table whose keys are names

 private:
  const Node& node_;
  std::string title_;
};

}  // namespace surefoot::character_file
