#pragma once

#include <string_view>

#include "asset/expression.hpp"
#include "import/character/document.hpp"
#include "import/character/names.hpp"

namespace surefoot::character_file {

// The names that a file adds to the language.
struct Vocabulary {
  Names buttons;
  Names parameters;
  Names axes;
  Names values;
  Names commands;
  Names states;

  // Those that the expressions compiled with it so far read.
  mutable Variables variables_read = 0;
};

// `node` is the text of an expression, or a bare number, true or false.
Expression compile_expression(const Node& node, const Vocabulary& vocabulary);

// The same for a transition's condition, which alone may name a command.
Expression compile_condition(const Node& node, const Vocabulary& vocabulary);

// Whether the language already gives `name` a meaning.
bool is_reserved(std::string_view name);

}  // namespace surefoot::character_file
