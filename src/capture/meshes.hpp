// Characters' meshes, as attachments of a capture.
#pragma once

#include <vector>

#include "capture/header.hpp"
#include "import/mesh/skinned_mesh.hpp"
#include "import/result.hpp"

namespace surefoot {

// `meshes` is by kind, and may hold nulls.
void attach_meshes(const std::vector<MeshPtr>& meshes, CaptureAssets& assets);

// One for each kind. It is null where the capture has none; or a damaged one, which is a warning.
// Every index in a mesh is in range, and every number finite.
std::vector<MeshPtr> attached_meshes(const CaptureAssets& assets, Warnings& warnings);

}  // namespace surefoot
