#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "net/bit_stream.hpp"
#include "net/limits.hpp"

namespace surefoot {

// Which of the server's latest packets a client has decoded.
class Acks {
 public:
  explicit Acks(const MatchSettings& match) : words_(words_for(match.max_characters)) {}

  bool any() const { return any_; }
  std::uint32_t newest() const { return newest_; }
  // How many packets it covers, from the newest back.
  std::uint32_t size() const { return words_ * kWordBits; }
  bool has(std::uint32_t back) const { return (bits_[back / kWordBits] & mask(back)) != 0; }

  void add(std::uint32_t sequence) {
    if (!any_ || static_cast<std::int32_t>(sequence - newest_) > 0) {
      age_by(std::min(sequence - newest_, size()));
      newest_ = sequence;
      any_ = true;
    }

    const std::uint32_t back = newest_ - sequence;
    if (back < size()) {
      bits_[back / kWordBits] |= mask(back);
    }
  }

  template <class Stream>
  void code(Stream& stream) {
    any_ = code_flag(stream, any_);
    if (!any_) {
      return;
    }

    code_raw(stream, newest_);
    for (std::uint32_t i = 0; i < words_; ++i) {
      if (code_changed(stream, bits_[i], UINT32_MAX)) {
        code_raw(stream, bits_[i]);
      }
    }
  }

 private:
  static constexpr std::uint32_t kWordBits = 32;
  // A word covers several snapshots of this many characters, even if they are all sent whole.
  static constexpr int kCharactersPerWord = 128;

  static constexpr std::uint32_t mask(std::uint32_t back) { return 1U << (back % kWordBits); }
  static constexpr std::uint32_t words_for(int characters) {
    return static_cast<std::uint32_t>(1 + characters / kCharactersPerWord);
  }

  void age_by(std::uint32_t packets) {
    const std::uint32_t whole_words = packets / kWordBits;
    for (std::uint32_t i = words_; i-- > 0;) {
      const std::uint64_t upper = i >= whole_words ? bits_[i - whole_words] : 0;
      const std::uint64_t lower = i > whole_words ? bits_[i - whole_words - 1] : 0;
      const std::uint64_t pair = (upper << kWordBits) | lower;
      bits_[i] = static_cast<std::uint32_t>((pair << (packets % kWordBits)) >> kWordBits);
    }
  }

  std::array<std::uint32_t, 1 + kMaxCharacters / kCharactersPerWord> bits_{};
  std::uint32_t words_;
  std::uint32_t newest_ = 0;
  bool any_ = false;
};

}  // namespace surefoot
