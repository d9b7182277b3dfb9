#pragma once

#include <string>

#include "diagnose/report.hpp"

namespace surefoot {

// One JSON object, as docs/diagnosis.md describes it.
std::string diagnosis_json(const Diagnosis& diagnosis);

}  // namespace surefoot
