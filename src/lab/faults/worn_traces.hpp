#pragma once

#include <string>
#include <vector>

#include "diagnose/report.hpp"
#include "import/result.hpp"
#include "math/random.hpp"

namespace surefoot {

// Exports each capture's ticks as a game's own logging might leave them, with few decimals and
// with rows missing, and diagnoses those.
Result<Diagnosis> diagnose_worn_traces(const std::vector<std::string>& captures, Random& random);

}  // namespace surefoot
