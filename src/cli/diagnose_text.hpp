#pragma once

#include "diagnose/report.hpp"

namespace surefoot {

// The verdict in full, then whatever else was found in brief.
void print_diagnosis(const Diagnosis& diagnosis);

}  // namespace surefoot
