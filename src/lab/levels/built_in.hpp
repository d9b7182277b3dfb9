#pragma once

#include <span>
#include <string_view>

#include "surefoot/level.hpp"

namespace surefoot {

// Each has its starting point at the origin.
struct BuiltInLevel {
  std::string_view name;
  LevelGeometry (*build)() = nullptr;
};

std::span<const BuiltInLevel> built_in_levels();

}  // namespace surefoot
