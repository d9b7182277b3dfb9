// Gathers all that one peer knew of each tick of each character, which its events spread over time.
#pragma once

#include <functional>
#include <optional>

#include "capture/reader.hpp"

namespace surefoot {

struct TickRow {
  Tick tick;
  Subject subject;
  bool owned = false;
  bool posed = false;  // by the host, on a server

  std::optional<StepEvent> step;    // the server's, or the owner's first prediction
  std::optional<State> codec;       // as sent, or as first decoded
  std::optional<FrameEvent> frame;  // the first that showed an instant within the tick after it
};

// From the first event, in order of tick and then of character. It holds a few seconds of rows.
Result<void> for_each_tick_row(CaptureReader& capture,
                               const std::function<void(const TickRow&)>& take);

}  // namespace surefoot
