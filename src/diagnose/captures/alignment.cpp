#include "diagnose/captures/alignment.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "step/observed.hpp"

namespace surefoot::diagnosing {
namespace {

// Beyond any wait budget or prediction that a peer accepts.
constexpr float kMaxSettingSeconds = 30;
// How late a packet may be and still be compared.
constexpr int kLatestPacketSeconds = 4;

// Enough that the first moments, in which any two matches look alike, are a small part of them.
constexpr std::size_t kShiftSamples = 240;

int ticks_in(float seconds, const CaptureHeader& header) {
  const float held = seconds > 0 ? std::min(seconds, kMaxSettingSeconds) : 0;
  return static_cast<int>(held * static_cast<float>(header.tick_rate)) + 2;
}

// A tick that the peer has reached by this event.
std::optional<Tick> tick_reached(const Event& event) {
  if (const auto* step = std::get_if<StepEvent>(&event.body)) {
    return step->after.tick;
  }
  if (const auto* decoded = std::get_if<DecodedEvent>(&event.body)) {
    return decoded->server_tick;
  }
  if (const auto* wait = std::get_if<WaitEvent>(&event.body)) {
    return wait->server_tick;
  }
  return std::nullopt;
}

// One capture, with its next event in hand.
struct Cursor {
  Result<void> advance(std::optional<Tick>& origin) {
    const Result<const Event*> next = capture->next();
    if (!next) {
      return error_of(next);
    }
    event = *next;

    const std::optional<Tick> tick = event != nullptr ? tick_reached(*event) : std::nullopt;
    if (tick && !latest) {
      origin = origin.value_or(*tick);
      progress = static_cast<std::int64_t>(*tick - *origin) - lead;
      latest = tick;
    } else if (tick && *tick > *latest) {
      progress += *tick - *latest;
      latest = tick;
    }
    return {};
  }

  CaptureReader* capture = nullptr;
  int lead = 0;  // how many ticks ahead of the others it is read
  const Event* event = nullptr;
  std::optional<Tick> latest;
  std::int64_t progress = std::numeric_limits<std::int64_t>::min();  // in ticks; it does not wrap
};

Cursor* furthest_behind(std::vector<Cursor>& cursors) {
  Cursor* found = nullptr;
  for (Cursor& cursor : cursors) {
    if (cursor.event != nullptr && (found == nullptr || cursor.progress < found->progress)) {
      found = &cursor;
    }
  }
  return found;
}

// Visits the server's states, as a capture has them, until `visit` returns false.
Result<void> read_states(CaptureReader& capture,
                         const std::function<bool(std::uint16_t slot, const State&)>& visit) {
  capture.rewind();
  while (true) {
    const Result<const Event*> next = capture.next();
    if (!next) {
      return error_of(next);
    }
    if (*next == nullptr) {
      return {};
    }

    const auto* decoded = std::get_if<DecodedEvent>(&(*next)->body);
    const auto* encoded = std::get_if<EncodedEvent>(&(*next)->body);
    if ((decoded != nullptr && !visit(decoded->subject.id.slot, decoded->state)) ||
        (encoded != nullptr && !visit(encoded->subject.id.slot, encoded->state))) {
      return {};
    }
  }
}

std::uint64_t hash_without_tick(State state) {
  state.tick = {};
  return hash(observed(state));
}

}  // namespace

int ticks_in_play(const Captures& captures) {
  const CaptureHeader& first = captures.front()->header();
  int prediction = 0;
  for (const CaptureReader* capture : captures) {
    prediction = std::max(prediction, ticks_in(capture->header().max_prediction, first));
  }
  return ticks_in(first.wait_budget, first) + prediction + kLatestPacketSeconds * first.tick_rate;
}

Result<void> read_in_step(const Captures& captures,
                          const std::function<void(std::size_t peer, const Event& event)>& visit) {
  std::optional<Tick> origin;
  std::vector<Cursor> cursors;
  for (CaptureReader* capture : captures) {
    // A character that is waited for takes its step up to a wait budget after the server's tick.
    const CaptureHeader& header = capture->header();
    cursors.push_back(
        {capture, header.role == PeerRole::kServer ? ticks_in(header.wait_budget, header) : 0});
    capture->rewind();
    if (Result<void> read = cursors.back().advance(origin); !read) {
      return read;
    }
  }

  while (Cursor* cursor = furthest_behind(cursors)) {
    for (const std::int64_t progress = cursor->progress;
         cursor->event != nullptr && cursor->progress == progress;) {
      visit(cursor - cursors.data(), *cursor->event);
      if (Result<void> read = cursor->advance(origin); !read) {
        return read;
      }
    }
  }
  return {};
}

Result<std::optional<TickShift>> find_tick_shift(CaptureReader& first, CaptureReader& second) {
  std::map<std::uint64_t, Tick> samples;
  const Result<void> sampled = read_states(second, [&](std::uint16_t /*slot*/, const State& state) {
    samples.emplace(hash_without_tick(state), state.tick);
    return samples.size() < kShiftSamples;
  });
  if (!sampled) {
    return error_of(sampled);
  }

  const std::size_t sample_count = samples.size();
  std::optional<TickShift> shift;
  std::size_t votes = 0;
  const Result<void> searched = read_states(first, [&](std::uint16_t slot, const State& state) {
    if (const auto sample = samples.extract(hash_without_tick(state))) {
      shift = shift.value_or(TickShift{state.tick, sample.mapped() - state.tick, slot});
      votes += sample.mapped() - state.tick == shift->ticks ? 1 : 0;
    }
    return !samples.empty();
  });
  if (!searched) {
    return error_of(searched);
  }
  return shift && shift->ticks != 0 && 2 * votes > sample_count ? shift : std::nullopt;
}

}  // namespace surefoot::diagnosing
