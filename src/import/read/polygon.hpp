#pragma once

#include <span>
#include <vector>

#include "surefoot/world.hpp"

namespace surefoot {

// Covers a face, convex or not, with two fewer triangles than it has corners. They keep its
// winding. It has at least three corners.
void append_triangles(std::span<const Position> corners, std::vector<Triangle>& triangles);

}  // namespace surefoot
