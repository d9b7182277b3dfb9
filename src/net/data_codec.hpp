// The game's match data in a snapshot, against the latest that the client has acknowledged. A match
// that has none spends no bit on it.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "net/bit_stream.hpp"
#include "net/limits.hpp"

namespace surefoot {

// Its layout is unknown, and halves of 32 bits suit integers of any width. Zeros follow its end.
struct DataWords {
  std::array<std::uint16_t, kMaxMatchDataBytes / 2> words{};

  void assign(std::span<const std::byte> from) {
    std::copy(from.begin(), from.end(), std::as_writable_bytes(std::span(words)).begin());
  }
  std::span<const std::byte> bytes(std::size_t size) const {
    return std::as_bytes(std::span(words)).first(size);
  }
};

// How many ticks older the baseline is; 0 for zeros.
template <class Stream>
void code_data_age(Stream& stream, int& age, const MatchSettings& match) {
  code_count(stream, age, 3, static_cast<std::uint32_t>(max_baseline_age(match)));
}

// At worst 30 bits for each word, so that it always fits in a packet of its own.
template <class Stream>
void code_data(Stream& stream, DataWords& data, const DataWords& baseline, std::size_t size) {
  constexpr std::size_t kGroupWords = 8;
  constexpr int kChangeOrder = 4;
  if (!code_changed(stream, data.words, baseline.words)) {
    return;
  }

  const std::size_t count = (size + 1) / 2;
  for (std::size_t first = 0; first < count; first += kGroupWords) {
    const std::size_t end = std::min(first + kGroupWords, count);
    const bool changed =
        code_flag(stream, !std::equal(data.words.begin() + first, data.words.begin() + end,
                                      baseline.words.begin() + first));
    for (std::size_t index = first; index < end; ++index) {
      if (changed) {
        code_if_changed(stream, data.words[index], baseline.words[index], kChangeOrder);
      } else {
        data.words[index] = baseline.words[index];
      }
    }
  }
  stream.require(size % 2 == 0 || data.words[count - 1] <= UINT8_MAX);
}

}  // namespace surefoot
