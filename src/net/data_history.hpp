// The game's match data on a client: what the last second's snapshots had.
#pragma once

#include <optional>

#include "match/ring.hpp"
#include "net/data_codec.hpp"

namespace surefoot {

class DataHistory {
 public:
  explicit DataHistory(const MatchSettings& match)
      : size_(data_size_of(match)), items_(size_ > 0 ? history_ticks(match) : 1) {}

  std::size_t size() const { return size_; }

  // In any order.
  void put(Tick tick, Elapsed elapsed, const DataWords& data) {
    if (elapsed > items_[tick].elapsed) {
      items_[tick] = {elapsed, data};
    }
    if (elapsed > newest_elapsed_) {
      newest_ = tick;
      newest_elapsed_ = elapsed;
    }
  }

  const DataWords* find(Tick tick, Elapsed elapsed) const {
    return items_[tick].elapsed == elapsed ? &items_[tick].data : nullptr;
  }

  // As Client::data.
  std::optional<MatchData> latest(std::optional<Tick> by) const {
    std::optional<MatchData> found;
    for (int back = 0; back < items_.size() && newest_elapsed_ != kNever; ++back) {
      if (const DataWords* data = find(newest_ - back, newest_elapsed_ - back)) {
        found = {newest_ - back, data->bytes(size_)};
        if (!by || found->tick <= *by) {
          break;
        }
      }
    }
    return found;
  }

 private:
  struct Item {
    Elapsed elapsed = kNever;
    DataWords data;
  };

  std::size_t size_;
  Ring<Item> items_;
  Tick newest_;
  Elapsed newest_elapsed_ = kNever;
};

}  // namespace surefoot
