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
};

// `node` is the text of an expression, or a bare number, true or false.
Expression compile_expression(const Node& node, const Vocabulary& vocabulary);

// Whether the language already gives `name` a meaning.
bool is_reserved(std::string_view name);

}  // namespace surefoot::character_file
