#include "import/character/machine.hpp"
#include "import/character/tokens.hpp"

namespace surefoot::character_file {
namespace {

void check_new_word(const Node& node, std::string_view name, const Vocabulary& vocabulary) {
  if (!is_word(name)) {
    refuse(node,
           "an expression could not name \"{}\"; use only a-z, A-Z, digits and _, with no digit "
           "first",
           name);
  }
  if (is_reserved(name)) {
    refuse(node, "\"{}\" already has a meaning in expressions; choose another name", name);
  }
  for (const auto& [what, names] : {std::pair{"a button", &vocabulary.buttons},
                                    {"an axis", &vocabulary.axes},
                                    {"a parameter", &vocabulary.parameters},
                                    {"a value", &vocabulary.values}}) {
    if (index_of(name, *names)) {
      refuse(node, "\"{}\" is already the name of {}; choose another name", name, what);
    }
  }
}

}  // namespace

Table inputs_table(const Table& top) {
  static const Node none;
  const Node* node = top.find("inputs");
  return {node != nullptr ? *node : none, "[inputs]", {"buttons", "axes", "buffer", "directions"}};
}

Vocabulary read_vocabulary(const Table& top) {
  Vocabulary vocabulary;
  const Table inputs = inputs_table(top);
  const auto add_items = [&](std::string_view key, std::size_t limit, Names& names) {
    check_count(inputs.list(key), limit, key);
    for (const Node& item : inputs.list(key)) {
      check_new_word(item, as_text(item), vocabulary);
      names.emplace_back(item.text);
    }
  };
  const auto add_entries = [&](std::string_view key, std::size_t limit, Names& names) {
    check_count(top.entries(key), limit, key);
    for (const Node& entry : top.entries(key)) {
      check_new_word(entry, entry.key, vocabulary);
      names.emplace_back(entry.key);
    }
  };

  add_items("buttons", kMaxButtons, vocabulary.buttons);
  add_items("axes", kMaxAxes, vocabulary.axes);
  add_entries("parameters", kMaxParameters, vocabulary.parameters);
  add_entries("values", kMaxValues, vocabulary.values);
  add_entries("commands", kMaxCommands, vocabulary.commands);
  for (const Node& state : top.entries("states")) {
    vocabulary.states.emplace_back(state.key);
  }
  return vocabulary;
}

}  // namespace surefoot::character_file
