#include "diagnose/captures/input_shift.hpp"

namespace surefoot::diagnosing {
namespace {

constexpr int kMaxShift = 20;
constexpr int kTicksWatched = 180;
// One stale input is also its neighbour, shifted. It takes a run of them to show a clock.
constexpr int kLeastMatches = 8;
// The first few ticks of a shift repeat or lose inputs, and match nothing.
constexpr double kLeastShare = 0.85;

}  // namespace

InputShift::InputShift() : pairs_(kMaxShift + kTicksWatched) {}

void InputShift::add(Tick tick, const Input& on_server, const Input& on_owner) {
  if (!first_difference_ && on_server != on_owner) {
    first_difference_ = tick;
  }
  if (!first_difference_ || tick - *first_difference_ <= kTicksWatched) {
    pairs_.put(tick, {on_server, on_owner});
  }
}

// Both ways, since a dropped input is one that the other end never had at any tick.
bool InputShift::is_explained_by(int shift) const {
  int tested = 0;
  int matched = 0;
  pairs_.for_each([&](Tick tick, const Pair& pair) {
    if (pair.server == pair.owner) {
      return;
    }
    if (const Pair* earlier = pairs_.find(tick - shift)) {
      ++tested;
      matched += pair.server == earlier->owner ? 1 : 0;
    }
    if (const Pair* later = pairs_.find(tick + shift)) {
      ++tested;
      matched += pair.owner == later->server ? 1 : 0;
    }
  });
  return matched >= kLeastMatches && matched >= kLeastShare * tested;
}

std::optional<int> InputShift::ticks() const {
  for (int size = 1; first_difference_ && size <= kMaxShift; ++size) {
    for (const int shift : {size, -size}) {
      if (is_explained_by(shift)) {
        return shift;
      }
    }
  }
  return std::nullopt;
}

}  // namespace surefoot::diagnosing
