// The moving parts of the built-in levels.
#pragma once

#include "surefoot/level.hpp"

namespace surefoot {

// For the section of the course whose origin is at `z`. They keep out of its lane.
void add_course_platforms(std::vector<Platform>& platforms, float z, bool host_works_door);

// One round, fenced floor that turns, and rises and sinks at 2 m/s.
LevelGeometry lift_level();

}  // namespace surefoot
