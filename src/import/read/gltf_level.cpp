#include <algorithm>
#include <array>

#include "import/read/gltf.hpp"
#include "import/read/gltf_accessor.hpp"
#include "import/read/gltf_surface.hpp"
#include "import/read/level_point.hpp"
#include "import/read/limits.hpp"

namespace surefoot {
namespace {

// The x, y and z axes, and then the origin.
using Affine = std::array<LevelPoint, 4>;
constexpr Affine kUnmoved{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};

// Primitives may share one long list of vertices, and each use of it is work.
constexpr std::size_t kMaxVertexVisits = 16 * kMaxLevelVertices;

// `weight` is 1 for a point and 0 for a direction.
LevelPoint placed(const Affine& placement, const LevelPoint& point, double weight = 1) {
  LevelPoint result{};
  for (std::size_t axis = 0; axis < result.size(); ++axis) {
    result[axis] = placement[0][axis] * point[0] + placement[1][axis] * point[1] +
                   placement[2][axis] * point[2] + placement[3][axis] * weight;
  }
  return result;
}

Affine combined(const Affine& parent, const Affine& child) {
  return {placed(parent, child[0], 0), placed(parent, child[1], 0), placed(parent, child[2], 0),
          placed(parent, child[3])};
}

// Right for a quaternion of any length, as a file's rounded one is.
Affine rotated(double x, double y, double z, double w) {
  const double squared = x * x + y * y + z * z + w * w;
  const double s = squared > 0 ? 2 / squared : 0;
  return {{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
           {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
           {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
           {0, 0, 0}}};
}

Affine placement_of(const tinygltf::Node& node) {
  if (const std::vector<double>& m = node.matrix; !m.empty()) {
    return {{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}}};
  }

  const std::vector<double>& q = node.rotation;
  Affine placement = q.empty() ? kUnmoved : rotated(q[0], q[1], q[2], q[3]);
  for (std::size_t axis = 0; axis < node.scale.size(); ++axis) {
    for (double& component : placement[axis]) {
      component *= node.scale[axis];
    }
  }
  std::copy(node.translation.begin(), node.translation.end(), placement[3].begin());
  return placement;
}

struct Instance {
  int mesh = 0;
  Affine placement{};
};

Result<std::vector<Instance>> find_instances(const GltfDocument& document) {
  const Result<std::vector<bool>> shown = shown_nodes(document);
  if (!shown) {
    return error_of(shown);
  }

  std::vector<Instance> instances;
  std::vector<Affine> placements(document.order.size());
  for (const int index : document.order) {
    const tinygltf::Node& node = document.model.nodes[index];
    placements[index] = placement_of(node);
    if (const int parent = document.parents[index]; parent != kNoNode) {
      placements[index] = combined(placements[parent], placements[index]);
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

// The surface's corners, three for each triangle.
Result<std::vector<Position>> read_corners(const GltfDocument& document, const Surface& surface,
                                           const Affine& placement) {
  const auto points = read_accessor(document, surface.positions, 3, surface.place);
  const auto indices = read_triangle_list(document, surface);
  if (!points || !indices) {
    return points ? error_of(indices) : error_of(points);
  }

  std::vector<Position> corners;
  corners.reserve(indices->size());
  for (const std::size_t vertex : *indices) {
    const float* point = &(*points)[3 * vertex];
    const auto position = level_position(placed(placement, {point[0], point[1], point[2]}));
    if (!position) {
      return fail("{}: {}: {}", document.file, surface.place, position.error());
    }
    corners.push_back(*position);
  }
  return corners;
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
      for (std::size_t first = 0; first < corners->size(); first += 3) {
        triangles.push_back({(*corners)[first], (*corners)[first + 1], (*corners)[first + 2]});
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
