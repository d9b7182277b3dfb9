#pragma once

#include <optional>

#include "cli/commands.hpp"
#include "import/result.hpp"
#include "lab/faults/fault.hpp"
#include "lab/sim/settings.hpp"

namespace surefoot {

// Checks --fault and its options. Empty if none is asked for.
Result<std::optional<Fault>> plan_fault(const SimOptions& options, const SimSettings& settings);

}  // namespace surefoot
