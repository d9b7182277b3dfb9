#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "evidence/events.hpp"

namespace surefoot {

// The latest events that fit in a fixed memory. It allocates only when it is made.
class EventRing : public Recorder {
 public:
  // It has room for one event at least. Those more than `seconds` before the newest are unwanted.
  // It remembers where the dropped ones left the platforms of `world`.
  explicit EventRing(std::size_t bytes, double seconds = std::numeric_limits<double>::infinity(),
                     const World* world = nullptr);

  // Drops whole oldest events to make room.
  void record(const Event& event) override;

  // Gives the wanted events to `recorder`, oldest first, after a GapEvent if some were dropped.
  void play(Recorder& recorder) const;

  void clear();

 private:
  struct Label {
    double time = 0;
    std::uint32_t type = 0;
    std::uint32_t size = 0;  // of the body that follows
  };

  std::size_t wrapped(std::size_t at) const { return at < bytes_.size() ? at : at - bytes_.size(); }
  void append(const void* from, std::size_t size);
  void copy_out(std::size_t at, void* to, std::size_t size) const;
  Label label_at(std::size_t at) const;
  void drop_oldest();
  std::optional<HostMove> move_at(std::size_t at) const;

  std::vector<std::byte> bytes_;
  double seconds_;
  MoveLog dropped_moves_;
  std::size_t oldest_ = 0;
  std::size_t used_ = 0;
  double newest_time_ = 0;

  // Events that were still wanted when they were dropped, and the time of the last.
  std::uint64_t dropped_ = 0;
  double dropped_time_ = 0;
};

}  // namespace surefoot
