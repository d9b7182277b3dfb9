#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "surefoot/types.hpp"

namespace surefoot {

// Items indexed by a counter that wraps. The size is a power of two, so neighbours stay
// neighbours across the wrap. Which items are current is the owner's to know.
template <class T>
class Ring {
 public:
  explicit Ring(int least_size) : items_(std::bit_ceil(static_cast<std::size_t>(least_size))) {}

  T& operator[](std::uint32_t counter) { return items_[counter & (items_.size() - 1)]; }
  const T& operator[](std::uint32_t counter) const { return items_[counter & (items_.size() - 1)]; }
  T& operator[](Tick tick) { return (*this)[tick.value]; }
  const T& operator[](Tick tick) const { return (*this)[tick.value]; }

  int size() const { return static_cast<int>(items_.size()); }
  void fill(const T& item) { items_.assign(items_.size(), item); }

 private:
  std::vector<T> items_;
};

}  // namespace surefoot
