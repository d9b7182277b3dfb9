#pragma once

#include <optional>

#include "diagnose/captures/timeline.hpp"
#include "surefoot/state.hpp"

namespace surefoot::diagnosing {

// Tells inputs that are the same, ticks apart, from inputs that are different. It keeps only those
// around the first tick on which a server and an owner disagree.
class InputShift {
 public:
  InputShift();

  void add(Tick tick, const Input& on_server, const Input& on_owner);

  // How many ticks after the owner the server consumes the same inputs, if that explains them.
  std::optional<int> ticks() const;

 private:
  struct Pair {
    Input server;
    Input owner;
  };

  bool is_explained_by(int shift) const;

  Timeline<Pair> pairs_;
  std::optional<Tick> first_difference_;
};

}  // namespace surefoot::diagnosing
