#include <gtest/gtest.h>

#include "import/character/compile_expression.hpp"

namespace surefoot::character_file {
namespace {

Expression compile(const std::string& text) {
  const Node node{.kind = Node::Kind::kText, .key = "when", .file = "a.toml", .text = text};
  return compile_expression(node, {{"jump", "dash"}, {"pace", "lean"}});
}

float value_of(const std::string& text, const ExpressionInputs& inputs = {}) {
  return evaluate(compile(text), inputs);
}

std::string error_in(const std::string& text) {
  try {
    compile(text);
  } catch (const Mistake& mistake) {
    return mistake.what();
  }
  return "no error";
}

std::string nested(const std::string& opening, int depth) {
  std::string text;
  for (int level = 0; level < depth; ++level) {
    text += opening;
  }
  return text + "1" + std::string(depth, ')');
}

TEST(Expression, ArithmeticBindsAsAtSchool) {
  EXPECT_EQ(value_of("1 + 2 * 3"), 7);
  EXPECT_EQ(value_of("(1 + 2) * 3"), 9);
  EXPECT_EQ(value_of("8 - 4 - 2"), 2);
  EXPECT_EQ(value_of("8/4/2"), 1);
  EXPECT_EQ(value_of("-2 + 3 * -.5"), -3.5);
  EXPECT_EQ(value_of("abs(-3) + min(4, 2e1, 1.) * max(1, 2)"), 5);
}

TEST(Expression, NotBindsTighterThanAndAndLooserThanComparisons) {
  EXPECT_EQ(value_of("true or true and false"), 1);
  EXPECT_EQ(value_of("not false and false"), 0);
  EXPECT_EQ(value_of("not 1 > 2"), 1);
  EXPECT_EQ(value_of("1 <= 1 and\n 1 >= 1 and not 1 < 1 and 1 + 1 > 1"), 1);
}

TEST(Expression, NamesReadTheirOwnInputs) {
  ExpressionInputs inputs{{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, {20, 21}};
  float expected = 0;
  for (const char* name : {"stick", "move", "move_right", "move_forward", "speed", "vertical_speed",
                           "grounded", "knocked", "time", "progress", "finished"}) {
    EXPECT_EQ(value_of(name, inputs), ++expected) << name;
  }
  EXPECT_EQ(value_of("lean", inputs), 21);

  inputs.held = 0b10;
  inputs.held_before = 0b01;
  EXPECT_EQ(value_of("dash and pressed(dash) and released(jump)", inputs), 1);
  EXPECT_EQ(value_of("jump or pressed(jump) or released(dash)", inputs), 0);
}

TEST(Expression, TheDeepestThatFitsTheStackRuns) {
  EXPECT_EQ(value_of(nested("1 + (", kMaxExpressionDepth - 1)), kMaxExpressionDepth);
}

TEST(Expression, MistakesSayHowToMendThem) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"jump && grounded", "write \"and\""},
      {"jump || dash", "write \"or\""},
      {"!grounded", "write \"not\""},
      {"speed == 0", "compare with < or >"},
      {"0 < speed < 1", "do not chain"},
      {"gronded", "did you mean \"grounded\"?"},
      {"True", "did you mean \"true\"?"},
      {"presed(jump)", "did you mean \"pressed\"?"},
      {"pressed(fire)", R"(use "jump" or "dash")"},
      {"pressed('jump')", "no quotes"},
      {"pressed(", "the end is not among the buttons"},
      {"pressed jump", "\"(\" is missing"},
      {"min(1)", "\",\" is missing"},
      {"(1 + 2", "\")\" is missing before the end"},
      {"1 + 2)", "closes nothing"},
      {"speed >", "a value is missing before the end"},
      {"jump dash", "join them"},
      {"time > 2s", "\"2s\" is not a number"},
      {"1e50", "out of range"},
      {nested("(", 40), "levels deep"},
      {nested("1 + 1 * (", 8), "more than 16 values"},
      {nested("(", 600), "longer than 1000"},
  };

  for (const auto& [text, mend] : mistakes) {
    EXPECT_NE(error_in(text).find(mend), std::string::npos) << error_in(text);
  }
}

}  // namespace
}  // namespace surefoot::character_file
