#pragma once

#include <cstdint>

#include "lab/sim/settings.hpp"

namespace surefoot {

// Slides each of the host's platforms along +X to the end of its reach and back, as a game would
// work a door. Call it before each of the server's ticks; `elapsed` have run.
void work_doors(Server& server, const SimSettings& settings, std::int64_t elapsed);

}  // namespace surefoot
