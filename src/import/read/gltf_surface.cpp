#include "import/read/gltf_surface.hpp"

#include <array>

#include "import/read/gltf_accessor.hpp"

namespace surefoot {
namespace {

std::array<std::size_t, 3> corners_of(int mode, std::size_t triangle) {
  if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
    return {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
  }
  if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
    return {triangle + 1, triangle + 2, 0};
  }
  return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
}

}  // namespace

Result<std::vector<bool>> shown_nodes(const GltfDocument& document) {
  const tinygltf::Model& model = document.model;
  std::vector<bool> shown(model.nodes.size(), model.scenes.empty());
  if (model.scenes.empty()) {
    return shown;
  }

  const int scene = std::max(model.defaultScene, 0);
  if (!has_index(model.scenes, scene)) {
    return dangling(document, "scene", "scenes", scene);
  }
  for (const int node : model.scenes[scene].nodes) {
    if (!has_index(model.nodes, node)) {
      return dangling(document, fmt::format("scenes[{}].nodes", scene), "nodes", node);
    }
    shown[node] = true;
  }

  for (const int node : document.order) {
    const int parent = document.parents[node];
    shown[node] = shown[node] || (parent != kNoNode && shown[parent]);
  }
  return shown;
}

Result<std::vector<Surface>> surfaces_of(const GltfDocument& document, std::size_t mesh) {
  std::vector<Surface> surfaces;
  const std::vector<tinygltf::Primitive>& primitives = document.model.meshes[mesh].primitives;
  for (std::size_t index = 0; index < primitives.size(); ++index) {
    const tinygltf::Primitive& primitive = primitives[index];
    const auto positions = primitive.attributes.find("POSITION");
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || positions == primitive.attributes.end()) {
      continue;
    }

    Surface surface{fmt::format("meshes[{}].primitives[{}]", mesh, index), positions->second,
                    primitive.indices, primitive.mode, element_count(document, positions->second)};
    surface.primitive = &primitive;
    surface.corners =
        primitive.indices < 0 ? surface.vertices : element_count(document, primitive.indices);
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
      return malformed(document, surface.place, fmt::format("{} is no mode", primitive.mode));
    }
    if (primitive.mode == TINYGLTF_MODE_TRIANGLES && surface.corners % 3 != 0) {
      return malformed(document, surface.place,
                       fmt::format("{} corners do not make whole triangles", surface.corners));
    }
    surfaces.push_back(std::move(surface));
  }
  return surfaces;
}

Result<std::vector<std::uint32_t>> read_triangle_list(const GltfDocument& document,
                                                      const Surface& surface) {
  const auto indices = surface.indices < 0
                           ? std::vector<float>()
                           : read_accessor(document, surface.indices, 1, surface.place);
  if (!indices) {
    return error_of(indices);
  }
  for (const float vertex : *indices) {
    if (vertex < 0 || static_cast<std::size_t>(vertex) >= surface.vertices) {
      return malformed(document, surface.place + ".indices",
                       fmt::format("uses vertex {} of only {}", vertex, surface.vertices));
    }
  }

  std::vector<std::uint32_t> list;
  list.reserve(3 * surface.triangles());
  for (std::size_t triangle = 0; triangle < surface.triangles(); ++triangle) {
    for (const std::size_t corner : corners_of(surface.mode, triangle)) {
      list.push_back(indices->empty() ? static_cast<std::uint32_t>(corner)
                                      : static_cast<std::uint32_t>((*indices)[corner]));
    }
  }
  return list;
}

}  // namespace surefoot
