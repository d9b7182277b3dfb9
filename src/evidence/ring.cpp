#include "evidence/ring.hpp"

#include <algorithm>
#include <cstring>

namespace surefoot {

static_assert(std::is_trivially_copyable_v<Event>);

// Enough for a platform that is moved on every tick, and a client that is seconds ahead.
constexpr std::size_t kDroppedMovesKept = 512;

EventRing::EventRing(std::size_t bytes, double seconds, const World* world)
    : bytes_(std::max(bytes, sizeof(Label) + sizeof(Event))),
      seconds_(seconds),
      dropped_moves_(world != nullptr ? world->hosted_platforms() : std::span<const PlatformId>(),
                     kDroppedMovesKept) {}

void EventRing::append(const void* from, std::size_t size) {
  const std::size_t at = wrapped(oldest_ + used_);
  const std::size_t first = std::min(size, bytes_.size() - at);
  std::memcpy(bytes_.data() + at, from, first);
  std::memcpy(bytes_.data(), static_cast<const std::byte*>(from) + first, size - first);
  used_ += size;
}

void EventRing::copy_out(std::size_t at, void* to, std::size_t size) const {
  const std::size_t first = std::min(size, bytes_.size() - at);
  std::memcpy(to, bytes_.data() + at, first);
  std::memcpy(static_cast<std::byte*>(to) + first, bytes_.data(), size - first);
}

EventRing::Label EventRing::label_at(std::size_t at) const {
  Label label;
  copy_out(at, &label, sizeof label);
  return label;
}

std::optional<HostMove> EventRing::move_at(std::size_t at) const {
  if (label_at(at).type != EventBody(MoveEvent{}).index()) {
    return std::nullopt;
  }
  MoveEvent event;
  copy_out(wrapped(at + sizeof(Label)), &event, sizeof event);
  return event.move;
}

void EventRing::drop_oldest() {
  if (const std::optional<HostMove> move = move_at(oldest_)) {
    dropped_moves_.add(*move);
  }

  const Label label = label_at(oldest_);
  dropped_ = label.time < newest_time_ - seconds_ ? 0 : dropped_ + 1;
  dropped_time_ = label.time;

  oldest_ = wrapped(oldest_ + sizeof label + label.size);
  used_ -= sizeof label + label.size;
}

void EventRing::record(const Event& event) {
  newest_time_ = event.time;
  const auto keep = [&](const auto& body) {
    const Label label{event.time, static_cast<std::uint32_t>(event.body.index()), sizeof body};
    while (bytes_.size() - used_ < sizeof label + sizeof body) {
      drop_oldest();
    }
    append(&label, sizeof label);
    append(&body, sizeof body);
  };
  std::visit(keep, event.body);
}

void EventRing::play(Recorder& recorder) const {
  const double wanted_from = newest_time_ - seconds_;
  if (dropped_ > 0 && dropped_time_ >= wanted_from) {
    recorder.record({dropped_time_, GapEvent{dropped_}});
  }

  // A client's times can step back a little, which must not leave holes at the start.
  MoveLog earlier = dropped_moves_;
  std::size_t offset = 0;
  double began = newest_time_;
  while (offset < used_) {
    const Label label = label_at(wrapped(oldest_ + offset));
    if (label.time >= wanted_from) {
      began = label.time;
      break;
    }
    if (const std::optional<HostMove> move = move_at(wrapped(oldest_ + offset))) {
      earlier.add(*move);
    }
    offset += sizeof label + label.size;
  }
  for (std::size_t index = 0; index < earlier.platforms().size(); ++index) {
    for (const HostMove& move : earlier.moves(index)) {
      recorder.record({began, MoveEvent{move}});
    }
  }

  Event event;
  while (offset < used_) {
    const Label label = label_at(wrapped(oldest_ + offset));
    const std::size_t body_at = wrapped(oldest_ + offset + sizeof label);
    offset += sizeof label + label.size;

    event.time = label.time;
    emplace_type(event.body, label.type);
    std::visit([&](auto& body) { copy_out(body_at, &body, sizeof body); }, event.body);
    recorder.record(event);
  }
}

void EventRing::clear() {
  oldest_ = 0;
  used_ = 0;
  dropped_moves_.clear();
  dropped_ = 0;
}

}  // namespace surefoot
