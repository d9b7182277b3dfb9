// Finds the characters near a place, at a cost that does not grow with the match.
#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <vector>

#include "math/quantise.hpp"

namespace surefoot {

class Grid {
 public:
  explicit Grid(int capacity) { items_.reserve(static_cast<std::size_t>(capacity)); }

  void clear() { items_.clear(); }
  void add(std::uint16_t slot, Position position) {
    items_.push_back({position.z >> kRowShift, position.x, slot});
  }
  // After the last `add`.
  void finish() { std::sort(items_.begin(), items_.end()); }

  // Visits at least all that were added within `metres` on both level axes.
  template <typename Visit>
  void for_each_near(Position centre, float metres, const Visit& visit) const {
    const Position low = centre + Vec3{-metres, 0, -metres};
    const Position high = centre + Vec3{metres, 0, metres};
    for (std::int32_t row = low.z >> kRowShift; row <= high.z >> kRowShift; ++row) {
      auto item = std::lower_bound(items_.begin(), items_.end(), Item{row, low.x, 0});
      for (; item != items_.end() && item->row == row && item->x <= high.x; ++item) {
        visit(item->slot);
      }
    }
  }

 private:
  // Rows are 4 m deep: about a search's radius.
  static constexpr int kRowShift = 14;

  struct Item {
    std::int32_t row = 0;
    std::int32_t x = 0;
    std::uint16_t slot = 0;

    bool operator<(const Item& other) const {
      return std::tie(row, x, slot) < std::tie(other.row, other.x, other.slot);
    }
  };

  std::vector<Item> items_;
};

}  // namespace surefoot
