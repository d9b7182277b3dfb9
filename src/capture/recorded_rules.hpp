#pragma once

#include "evidence/events.hpp"

namespace surefoot {

// Stands in for a game's rules, whose code a capture lacks, with what they gave in one step.
class RecordedRules final : public GameRules {
 public:
  explicit RecordedRules(const StepEvent& recorded) : values_(recorded.trace.machine.values) {}

  Values update(const StepContext& /*context*/, const State& /*state*/) const override {
    return values_;
  }

 private:
  Values values_;
};

}  // namespace surefoot
