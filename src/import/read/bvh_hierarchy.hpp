#pragma once

#include <cstdint>
#include <vector>

#include "import/read/scanner.hpp"
#include "import/result.hpp"
#include "import/source.hpp"

namespace surefoot {

// What one number of a frame sets.
struct BvhChannel {
  JointIndex joint = 0;
  Track::Target target = Track::Target::kRotation;
  std::uint8_t axis = 0;
};

struct BvhHierarchy {
  std::vector<SourceJoint> joints;
  std::vector<BvhChannel> channels;  // in the order of a frame's numbers
};

// Reads from the start of the file to the word MOTION.
Result<BvhHierarchy> parse_bvh_hierarchy(Scanner& scanner);

// The error for a next word that is not `wanted`.
tl::unexpected<std::string> bvh_expected(Scanner& scanner, std::string_view wanted);

}  // namespace surefoot
