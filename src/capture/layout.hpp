// The bytes of a capture's header and of its events. docs/captures.md specifies them, and says what
// a change here must do.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "capture/header.hpp"
#include "evidence/events.hpp"
#include "import/result.hpp"

namespace surefoot::sfcap {

std::string encode_header(const CaptureHeader& header);
Result<CaptureHeader> decode_header(std::string_view bytes);

// No event takes more.
inline constexpr std::size_t kMaxRecordBytes = 1024;

// A record is stored XORed with the last one of its type and lane in the chunk. A lane is one
// character, or one direction of one connection, so most of the bytes become zeros.
class Lanes {
 public:
  static constexpr std::size_t kCount = 8192;

  // For a new chunk.
  void clear() { latest_.clear(); }

  // Notes that a record is at `offset`, which is never 0, and returns the last one's, or 0.
  std::size_t replace(std::size_t type, std::size_t lane, std::size_t offset);

 private:
  std::vector<std::uint32_t> latest_;
};

// Gathers the events of one chunk.
class EventEncoder {
 public:
  void add(const Event& event);
  void clear();

  std::string_view bytes() const { return stored_; }

 private:
  std::string plain_;
  std::string stored_;
  Lanes lanes_;
};

class EventDecoder {
 public:
  // To be filled with a chunk's bytes.
  std::string& restart();
  bool at_end() const { return at_ == bytes_.size(); }

  // Fails if the bytes are no event. Gives false if one of its numbers is not finite, or is huge.
  Result<bool> next(Event& event);

 private:
  std::string bytes_;
  std::size_t at_ = 0;
  Lanes lanes_;
};

}  // namespace surefoot::sfcap
