#include "import/character/compile_expression.hpp"

#include <algorithm>
#include <array>

#include "import/character/fields.hpp"
#include "import/character/tokens.hpp"

namespace surefoot::character_file {
namespace {

// Expressions run on every tick, and the parser recurses once for each level of nesting.
constexpr std::size_t kMaxLetters = 1000;
constexpr int kMaxNesting = 32;

// In the order of Variable.
constexpr std::array<std::string_view, static_cast<std::size_t>(Variable::kCount)> kVariables{
    "stick",
    "move",
    "move_right",
    "move_forward",
    "speed",
    "vertical_speed",
    "grounded",
    "knocked",
    "time",
    "progress",
    "finished",
    "move_angle",
    "look_angle",
    "pitch",
    "air_time",
    "has_target",
    "target_distance",
    "target_height",
    "target_angle",
    "stride",
    "left_planted",
    "right_planted",
    "velocity_right",
    "velocity_forward",
    "struck",
    "guarded",
    "stunned",
    "landed"};
constexpr std::array<std::string_view, 6> kFunctions{"abs",     "min",      "max",
                                                     "pressed", "released", "in"};
constexpr std::array<std::string_view, 5> kKeywords{"true", "false", "and", "or", "not"};

// From the loosest to the tightest.
enum Binding : int { kOr, kAnd, kNot, kComparison, kSum, kProduct, kNegation };

struct Infix {
  std::string_view text;
  Operation operation;
  Binding binding;
};
constexpr std::array<Infix, 10> kInfixes{{{"or", Operation::kOr, kOr},
                                          {"and", Operation::kAnd, kAnd},
                                          {"<", Operation::kLess, kComparison},
                                          {"<=", Operation::kLessOrEqual, kComparison},
                                          {">", Operation::kGreater, kComparison},
                                          {">=", Operation::kGreaterOrEqual, kComparison},
                                          {"+", Operation::kAdd, kSum},
                                          {"-", Operation::kSubtract, kSum},
                                          {"*", Operation::kMultiply, kProduct},
                                          {"/", Operation::kDivide, kProduct}}};

template <std::size_t kCount>
Names as_names(const std::array<std::string_view, kCount>& names) {
  return {names.begin(), names.end()};
}

std::string described(const Token& token) {
  return token.kind == Token::Kind::kEnd ? "the end" : fmt::format("\"{}\"", token.text);
}

// Precedence climbing, which emits postfix code as it goes.
class Compiler {
 public:
  Compiler(const Node& node, const Vocabulary& vocabulary) : node_(node), vocabulary_(vocabulary) {}

  Expression compile() {
    Result<std::vector<Token>> tokens = tokenise(node_.text);
    if (!tokens) {
      stop(tokens.error());
    }
    tokens_ = std::move(*tokens);

    read_expression(kOr);
    if (next().text == ")") {
      stop("a \")\" closes nothing; remove it or add its \"(\"");
    }
    if (next().kind != Token::Kind::kEnd) {
      stop(fmt::format("{} follows a whole value; join them with \"and\", \"or\" or a sign",
                       described(next())));
    }
    return code_;
  }

 private:
  [[noreturn]] void stop(const std::string& problem) const {
    refuse(node_, "in {} = \"{}\": {}", node_.key, node_.text, problem);
  }

  const Token& next() const { return tokens_[at_]; }

  bool accept(std::string_view text) {
    const bool found = next().text == text;
    at_ += found ? 1 : 0;
    return found;
  }

  void expect(std::string_view text) {
    if (!accept(text)) {
      stop(fmt::format("\"{}\" is missing before {}; add it", text, described(next())));
    }
  }

  void push(Operation operation, std::size_t index, float constant = 0) {
    if (++depth_ > kMaxExpressionDepth) {
      stop(fmt::format("it holds more than {} values at once; nest it less", kMaxExpressionDepth));
    }
    code_.push_back({operation, static_cast<std::uint8_t>(index), constant});
  }

  void combine(Operation operation) {
    --depth_;
    code_.push_back({operation});
  }

  const Infix* next_infix() const {
    const auto* found = std::find_if(kInfixes.begin(), kInfixes.end(),
                                     [&](const Infix& infix) { return infix.text == next().text; });
    return found != kInfixes.end() ? found : nullptr;
  }

  void read_expression(int loosest) {
    if (++nesting_ > kMaxNesting) {
      stop(fmt::format("it is more than {} levels deep; nest it less", kMaxNesting));
    }
    read_operand();

    bool compared = false;
    for (const Infix* infix = next_infix(); infix != nullptr && infix->binding >= loosest;
         infix = next_infix()) {
      if (compared && infix->binding == kComparison) {
        stop("comparisons do not chain; write \"a < b and b < c\"");
      }
      compared = infix->binding == kComparison;

      ++at_;
      read_expression(infix->binding + 1);
      combine(infix->operation);
    }
    --nesting_;
  }

  void read_operand() {
    const Token token = next();
    if (accept("not")) {
      read_expression(kNot);
      code_.push_back({Operation::kNot});
    } else if (accept("-")) {
      read_expression(kNegation);
      code_.push_back({Operation::kNegate});
    } else if (accept("(")) {
      read_expression(kOr);
      expect(")");
    } else if (token.kind == Token::Kind::kNumber) {
      ++at_;
      push(Operation::kConstant, 0, token.number);
    } else if (token.kind == Token::Kind::kWord && next_infix() == nullptr) {
      ++at_;
      if (next().text == "(" || index_of(token.text, as_names(kFunctions))) {
        read_call(token.text);
      } else {
        read_name(token.text);
      }
    } else {
      stop(fmt::format("a value is missing before {}; add a name or a number", described(token)));
    }
  }

  void read_call(std::string_view function) {
    if (!index_of(function, as_names(kFunctions))) {
      stop(fmt::format("unknown function \"{}\"; {}", function,
                       suggestion(function, as_names(kFunctions))));
    }

    expect("(");
    if (function == "pressed" || function == "released") {
      if (index_of(next().text, vocabulary_.commands)) {
        stop(fmt::format("{} is a command; write its name alone", described(next())));
      }
      push(function == "pressed" ? Operation::kPressed : Operation::kReleased,
           read_one_of(vocabulary_.buttons, "buttons of [inputs]"));
    } else if (function == "in") {
      push(Operation::kIn, read_one_of(vocabulary_.states, "[states]"));
    } else if (function == "abs") {
      read_expression(kOr);
      code_.push_back({Operation::kAbs});
    } else {
      read_expression(kOr);
      expect(",");
      do {
        read_expression(kOr);
        combine(function == "min" ? Operation::kMin : Operation::kMax);
      } while (accept(","));
    }
    expect(")");
  }

  std::size_t read_one_of(const Names& names, std::string_view what) {
    const std::optional<std::size_t> index = index_of(next().text, names);
    if (!index) {
      stop(fmt::format("{} is not among the {}; {}", described(next()), what,
                       suggestion(next().text, names)));
    }
    ++at_;
    return *index;
  }

  void read_name(std::string_view name) {
    if (name == "true" || name == "false") {
      push(Operation::kConstant, 0, name == "true" ? 1 : 0);
      return;
    }

    const Names variables = as_names(kVariables);
    Names known;
    for (const auto& [operation, names] :
         {std::pair{Operation::kParameter, &vocabulary_.parameters},
          {Operation::kHeld, &vocabulary_.buttons},
          {Operation::kAxis, &vocabulary_.axes},
          {Operation::kValue, &vocabulary_.values},
          {Operation::kCommand, &vocabulary_.commands},
          {Operation::kVariable, &variables}}) {
      if (const std::optional<std::size_t> index = index_of(name, *names)) {
        vocabulary_.variables_read |= operation == Operation::kVariable ? 1U << *index : 0;
        push(operation, *index);
        return;
      }
      known.insert(known.end(), names->begin(), names->end());
    }
    known.insert(known.end(), {"true", "false"});
    stop(fmt::format("unknown name \"{}\"; {}", name, suggestion(name, known)));
  }

  const Node& node_;
  const Vocabulary& vocabulary_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  int nesting_ = 0;
  std::size_t depth_ = 0;  // of the stack, once `code_` has run
  Expression code_;
};

}  // namespace

Expression compile_condition(const Node& node, const Vocabulary& vocabulary) {
  if (node.kind == Node::Kind::kTruth) {
    return {{Operation::kConstant, 0, node.truth ? 1.0F : 0.0F}};
  }
  if (node.kind == Node::Kind::kNumber) {
    return {{Operation::kConstant, 0, as_number(node, {-1e9, 1e9})}};
  }

  if (as_text(node).size() > kMaxLetters) {
    refuse(node, "\"{}\" is longer than {} characters; shorten it", node.key, kMaxLetters);
  }
  return Compiler(node, vocabulary).compile();
}

Expression compile_expression(const Node& node, const Vocabulary& vocabulary) {
  Expression expression = compile_condition(node, vocabulary);
  for (const Instruction& instruction : expression) {
    if (instruction.operation == Operation::kCommand) {
      refuse(node,
             "\"{}\" is a command, which only a transition's \"when\" can read; move it there",
             vocabulary.commands[instruction.index]);
    }
  }
  return expression;
}

bool is_reserved(std::string_view name) {
  return index_of(name, as_names(kVariables)) || index_of(name, as_names(kFunctions)) ||
         index_of(name, as_names(kKeywords));
}

}  // namespace surefoot::character_file
