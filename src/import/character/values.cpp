#include "import/character/values.hpp"

#include <algorithm>

namespace surefoot::character_file {
namespace {

GameValue read_value(const Node& node, const Vocabulary& vocabulary) {
  const Table table(node, fmt::format("value \"{}\"", node.key),
                    {"start", "range", "rate", "shared"});
  const auto within = [](const Node& number, double least, double most) {
    return static_cast<std::int16_t>(as_whole_number(number, {least, most}));
  };

  GameValue value{.name = node.key, .shared = table.truth("shared", false), .most = INT16_MAX};
  if (const Node* range = table.find("range")) {
    const std::span<const Node> ends = as_list(*range);
    if (ends.size() != 2) {
      refuse(*range, "\"range\" needs two numbers; write it like range = [0, 100]");
    }
    value.least = within(ends[0], INT16_MIN, INT16_MAX);
    value.most = within(ends[1], value.least, INT16_MAX);
  }

  const Node* start = table.find("start");
  value.start = start != nullptr ? within(*start, value.least, value.most)
                                 : std::clamp<std::int16_t>(0, value.least, value.most);
  if (const Node* rate = table.find("rate")) {
    value.rate = compile_expression(*rate, vocabulary);
  }
  return value;
}

// The entries of a table whose keys are the names of values.
std::span<const Node> by_value(const Table& table, std::string_view key, const Names& values) {
  const Node* node = table.find(key);
  if (node == nullptr) {
    return {};
  }
  if (node->kind != Node::Kind::kTable) {
    refuse(*node, "\"{0}\" is not a table; write it like {0} = {{ stamina = 30 }}", key);
  }

  for (const Node& entry : node->children) {
    if (!index_of(entry.key, values)) {
      refuse(entry, "unknown value \"{}\"; {}", entry.key, suggestion(entry.key, values));
    }
  }
  return node->children;
}

}  // namespace

void read_values(const FileDraft& draft, Graph& graph) {
  graph.triggers.axes.assign(draft.vocabulary.axes.begin(), draft.vocabulary.axes.end());
  for (const Node& node : draft.top.entries("values")) {
    graph.triggers.values.push_back(read_value(node, draft.vocabulary));
  }
}

void read_spending(const Table& table, const FileDraft& draft, const Triggers& triggers,
                   Gate& gate) {
  const Names& names = draft.vocabulary.values;
  const auto value_of = [&](const Node& entry) {
    return static_cast<std::uint8_t>(index_of(entry.key, names).value_or(0));
  };

  for (const Node& entry : by_value(table, "spend", names)) {
    const GameValue& value = triggers.values[value_of(entry)];
    const int amount = as_whole_number(entry, {0, static_cast<double>(value.most - value.least)});
    gate.costs.push_back({value_of(entry), static_cast<std::uint16_t>(amount)});
  }
  for (const Node& entry : by_value(table, "set", names)) {
    gate.assignments.push_back({value_of(entry), compile_expression(entry, draft.vocabulary)});
  }
}

}  // namespace surefoot::character_file
