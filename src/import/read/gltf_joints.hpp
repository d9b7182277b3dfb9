#pragma once

#include <vector>

#include "import/read/gltf_document.hpp"
#include "import/source.hpp"

namespace surefoot {

struct GltfJoints {
  std::vector<SourceJoint> joints;
  std::vector<JointIndex> of_node;
};

Result<GltfJoints> read_gltf_joints(const GltfDocument& document, Warnings& warnings);

}  // namespace surefoot
