// Names the first stage that went wrong, from the captures of any of a match's peers.
#pragma once

#include <span>

#include "capture/reader.hpp"
#include "diagnose/report.hpp"

namespace surefoot {

// Streams through the captures from their first events, in memory that does not depend on their
// length. Fails if one is damaged, or if they are not of one match.
Result<Diagnosis> diagnose_captures(std::span<CaptureReader> captures);

}  // namespace surefoot
