// What levels and characters' meshes both read of a glTF's geometry.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "import/read/gltf_document.hpp"

namespace surefoot {

// A primitive that has triangles.
struct Surface {
  std::string place;
  int positions = 0;
  int indices = -1;
  int mode = TINYGLTF_MODE_TRIANGLES;
  std::size_t vertices = 0;
  std::size_t corners = 0;
  const tinygltf::Primitive* primitive = nullptr;

  std::size_t triangles() const {
    return mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
  }
};

// Whether each node is in the default scene. With no scenes, all are.
Result<std::vector<bool>> shown_nodes(const GltfDocument& document);

// Points and lines are not solid, and are left out.
Result<std::vector<Surface>> surfaces_of(const GltfDocument& document, std::size_t mesh);

// Three of the surface's vertices for each triangle, whatever its mode. The caller bounds its size.
Result<std::vector<std::uint32_t>> read_triangle_list(const GltfDocument& document,
                                                      const Surface& surface);

}  // namespace surefoot
