#include <algorithm>
#include <array>

#include "import/read/gltf.hpp"
#include "import/read/gltf_accessor.hpp"
#include "import/read/level_point.hpp"
#include "import/read/limits.hpp"

namespace surefoot {
namespace {

// The x, y and z axes, and then the origin.
using Placement = std::array<LevelPoint, 4>;
constexpr Placement kUnmoved{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};

// Primitives may share one long list of vertices, and each use of it is work.
constexpr std::size_t kMaxVertexVisits = 16 * kMaxLevelVertices;

// `weight` is 1 for a point and 0 for a direction.
LevelPoint placed(const Placement& placement, const LevelPoint& point, double weight = 1) {
  LevelPoint result{};
  for (std::size_t axis = 0; axis < result.size(); ++axis) {
    result[axis] = placement[0][axis] * point[0] + placement[1][axis] * point[1] +
                   placement[2][axis] * point[2] + placement[3][axis] * weight;
  }
  return result;
}

Placement combined(const Placement& parent, const Placement& child) {
  return {placed(parent, child[0], 0), placed(parent, child[1], 0), placed(parent, child[2], 0),
          placed(parent, child[3])};
}

// Right for a quaternion of any length, as a file's rounded one is.
Placement rotated(double x, double y, double z, double w) {
  const double squared = x * x + y * y + z * z + w * w;
  const double s = squared > 0 ? 2 / squared : 0;
  return {{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
           {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
           {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
           {0, 0, 0}}};
}

Placement placement_of(const tinygltf::Node& node) {
  if (const std::vector<double>& m = node.matrix; !m.empty()) {
    return {{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}}};
  }

  const std::vector<double>& q = node.rotation;
  Placement placement = q.empty() ? kUnmoved : rotated(q[0], q[1], q[2], q[3]);
  for (std::size_t axis = 0; axis < node.scale.size(); ++axis) {
    for (double& component : placement[axis]) {
      component *= node.scale[axis];
    }
  }
  std::copy(node.translation.begin(), node.translation.end(), placement[3].begin());
  return placement;
}

// Whether each node is one that the default scene lists. With no scenes, all are.
Result<std::vector<bool>> scene_roots(const GltfDocument& document) {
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
  return shown;
}

struct Instance {
  int mesh = 0;
  Placement placement{};
};

Result<std::vector<Instance>> find_instances(const GltfDocument& document) {
  Result<std::vector<bool>> shown = scene_roots(document);
  if (!shown) {
    return error_of(shown);
  }

  std::vector<Instance> instances;
  std::vector<Placement> placements(document.order.size());
  for (const int index : document.order) {
    const tinygltf::Node& node = document.model.nodes[index];
    placements[index] = placement_of(node);
    if (const int parent = document.parents[index]; parent != kNoNode) {
      placements[index] = combined(placements[parent], placements[index]);
      (*shown)[index] = (*shown)[index] || (*shown)[parent];
    }

    if (node.mesh >= 0 && (*shown)[index]) {
      if (!has_index(document.model.meshes, node.mesh)) {
        return dangling(document, fmt::format("nodes[{}].mesh", index), "meshes", node.mesh);
      }
      instances.push_back({node.mesh, placements[index]});
    }
  }
  return instances;
}

// A primitive that has triangles.
struct Surface {
  std::string place;
  int positions = 0;
  int indices = -1;
  int mode = TINYGLTF_MODE_TRIANGLES;
  std::size_t vertices = 0;
  std::size_t corners = 0;

  std::size_t triangles() const {
    return mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
  }
};

// Points and lines are not solid, and are left out.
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

// Nodes may repeat one large mesh, so the file's size does not bound the level's.
Result<void> check_size(const GltfDocument& document, const std::vector<Instance>& instances,
                        const std::vector<std::vector<Surface>>& meshes) {
  std::size_t triangles = 0;
  std::size_t visits = 0;
  for (const Instance& instance : instances) {
    for (const Surface& surface : meshes[instance.mesh]) {
      triangles += std::max<std::size_t>(surface.triangles(), 1);
      visits += surface.vertices;
      if (triangles > kMaxLevelTriangles || surface.vertices > kMaxLevelVertices ||
          visits > kMaxVertexVisits) {
        return fail(
            "{}: {}: the level passes the limit of {} triangles or {} vertices; export a simpler "
            "collision mesh",
            document.file, surface.place, kMaxLevelTriangles, kMaxLevelVertices);
      }
    }
  }
  return {};
}

// The surface's corners in the order that its mode reads them.
Result<std::vector<Position>> read_corners(const GltfDocument& document, const Surface& surface,
                                           const Placement& placement) {
  const auto points = read_accessor(document, surface.positions, 3, surface.place);
  const auto indices = surface.indices < 0
                           ? std::vector<float>()
                           : read_accessor(document, surface.indices, 1, surface.place);
  if (!points || !indices) {
    return error_of(points ? indices : points);
  }

  std::vector<Position> corners(surface.corners);
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    const float vertex = indices->empty() ? static_cast<float>(corner) : (*indices)[corner];
    if (vertex < 0 || static_cast<std::size_t>(vertex) >= surface.vertices) {
      return malformed(document, surface.place + ".indices",
                       fmt::format("uses vertex {} of only {}", vertex, surface.vertices));
    }

    const float* point = &(*points)[3 * static_cast<std::size_t>(vertex)];
    const auto position = level_position(placed(placement, {point[0], point[1], point[2]}));
    if (!position) {
      return fail("{}: {}: {}", document.file, surface.place, position.error());
    }
    corners[corner] = *position;
  }
  return corners;
}

Triangle triangle_of(const std::vector<Position>& corners, int mode, std::size_t index) {
  if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
    return {corners[index], corners[index + 1 + index % 2], corners[index + 2 - index % 2]};
  }
  if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
    return {corners[index + 1], corners[index + 2], corners[0]};
  }
  return {corners[3 * index], corners[3 * index + 1], corners[3 * index + 2]};
}

Result<std::vector<Triangle>> read_triangles(const GltfDocument& document,
                                             const std::vector<Instance>& instances,
                                             const std::vector<std::vector<Surface>>& meshes) {
  std::vector<Triangle> triangles;
  for (const Instance& instance : instances) {
    for (const Surface& surface : meshes[instance.mesh]) {
      const auto corners = read_corners(document, surface, instance.placement);
      if (!corners) {
        return error_of(corners);
      }
      for (std::size_t index = 0; index < surface.triangles(); ++index) {
        triangles.push_back(triangle_of(*corners, surface.mode, index));
      }
    }
  }
  return triangles;
}

}  // namespace

Result<std::vector<Triangle>> parse_gltf_level(std::string bytes, const std::filesystem::path& file,
                                               Warnings& warnings) {
  const auto document = open_gltf(std::move(bytes), file, GltfUse::kLevel, warnings);
  if (!document) {
    return error_of(document);
  }
  const auto instances = find_instances(*document);
  if (!instances) {
    return error_of(instances);
  }

  std::vector<std::vector<Surface>> meshes;
  for (std::size_t mesh = 0; mesh < document->model.meshes.size(); ++mesh) {
    auto surfaces = surfaces_of(*document, mesh);
    if (!surfaces) {
      return error_of(surfaces);
    }
    meshes.push_back(std::move(*surfaces));
  }

  return check_size(*document, *instances, meshes).and_then([&] {
    return read_triangles(*document, *instances, meshes);
  });
}

}  // namespace surefoot
