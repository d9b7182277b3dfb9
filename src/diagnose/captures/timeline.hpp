#pragma once

#include <algorithm>
#include <deque>
#include <utility>

#include "surefoot/types.hpp"

namespace surefoot::diagnosing {

// A value for any of the latest ticks.
template <typename Value>
class Timeline {
 public:
  explicit Timeline(int ticks_kept) : ticks_kept_(ticks_kept) {}

  const Value* find(Tick tick) const {
    const auto found = place_of(items_, tick);
    return found != items_.end() && found->first == tick ? &found->second : nullptr;
  }

  void put(Tick tick, Value value) {
    const auto place = place_of(items_, tick);
    if (place != items_.end() && place->first == tick) {
      place->second = std::move(value);
    } else {
      items_.insert(place, {tick, std::move(value)});
    }

    // As unsigned, so that ticks half of the wrap apart cannot stay for good.
    while (items_.back().first.value - items_.front().first.value >
           static_cast<std::uint32_t>(ticks_kept_)) {
      items_.pop_front();
    }
  }

  // Calls `visit(tick, value)`, oldest first.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (const auto& [tick, value] : items_) {
      visit(tick, value);
    }
  }

 private:
  template <typename Items>
  static auto place_of(Items& items, Tick tick) {
    return std::partition_point(items.begin(), items.end(),
                                [tick](const auto& item) { return item.first < tick; });
  }

  int ticks_kept_;
  std::deque<std::pair<Tick, Value>> items_;
};

}  // namespace surefoot::diagnosing
