// Conditions and parameter targets, compiled from the character file to postfix code.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

#include "surefoot/state.hpp"

namespace surefoot {

// What an expression can read besides buttons and parameters. Truth is 1 or 0.
enum class Variable : std::uint8_t {
  kStick,           // how far the stick is pushed, 0 to 1
  kMove,            // the same, less the share that walls block
  kMoveRight,       // `move` as a vector in the character's frame
  kMoveForward,     //
  kSpeed,           // horizontal, m/s
  kVerticalSpeed,   // m/s, up
  kGrounded,        //
  kKnocked,         // a knockback applies on this tick
  kTime,            // seconds in the current state
  kProgress,        // passes of the current state's motion; 1 is its end
  kFinished,        // the current state's motion has played through once
  kMoveAngle,       // degrees from the facing to the stick, positive to the right; 0 with no stick
  kLookAngle,       // the same to the look
  kPitch,           // of the look, in degrees upward
  kAirTime,         // seconds since it left the ground
  kHasTarget,       // the input holds a target; if not, the next three are 0
  kTargetDistance,  // level, in metres
  kTargetHeight,    // above the feet
  kTargetAngle,     // as kMoveAngle
  kStride,          // through a pair of steps: 0 as the left foot lands, and 0.5 as the right does
  kLeftPlanted,     //
  kRightPlanted,    //
  kCount,
};

enum class Operation : std::uint8_t {
  // Push a value.
  kConstant,
  kVariable,   // `index` is a Variable
  kParameter,  // `index` is the parameter's
  kHeld,       // `index` is the button's, as for the next two
  kPressed,    // held on this tick and not on the last
  kReleased,
  // Replace the top value.
  kNegate,
  kNot,
  kAbs,
  // Replace the top two values. Division by zero gives zero.
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kMin,
  kMax,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kAnd,
  kOr,
};

struct Instruction {
  Operation operation = Operation::kConstant;
  std::uint8_t index = 0;
  float constant = 0;

  static auto members(auto& self) { return std::tie(self.operation, self.index, self.constant); }
};

// The compiler refuses an expression that needs a deeper stack.
inline constexpr std::size_t kMaxExpressionDepth = 16;

// Leaves exactly one value on the stack.
using Expression = std::vector<Instruction>;

struct ExpressionInputs {
  std::array<float, static_cast<std::size_t>(Variable::kCount)> variables{};
  std::array<float, kMaxParameters> parameters{};
  std::uint16_t held = 0;
  std::uint16_t held_before = 0;

  float& operator[](Variable variable) { return variables[static_cast<std::size_t>(variable)]; }
};

// Always finite.
float evaluate(const Expression& expression, const ExpressionInputs& inputs);

}  // namespace surefoot
