// A capture as CSV. Both read from the first event, and stream.
#pragma once

#include <functional>
#include <string_view>

#include "capture/reader.hpp"

namespace surefoot {

// Is given the header, and then each row, with its line end.
using RowSink = std::function<void(std::string_view row)>;

// A row for each tick of each character, in the form that `diagnose` reads as a trace.
Result<void> export_ticks(CaptureReader& capture, const RowSink& sink);

// A row for each displayed frame of each character.
Result<void> export_frames(CaptureReader& capture, const RowSink& sink);

}  // namespace surefoot
