// A character's own mesh. It is only for showing: no step reads it, and no hash covers it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "import/source.hpp"

namespace surefoot {

inline constexpr std::size_t kBonesPerVertex = 4;

// Far more than a game's character has, and still few enough for a page to carry.
inline constexpr std::size_t kMaxMeshVertices = 500'000;
inline constexpr std::size_t kMaxMeshTriangles = 1'000'000;
inline constexpr std::size_t kMaxMeshBones = 4096;
inline constexpr std::size_t kMaxMeshParts = 4096;

struct MeshVertex {
  Vec3 position;                                       // in the space that the bones map from
  std::array<std::uint16_t, kBonesPerVertex> bones{};  // indices of SkinnedMesh::bones
  std::array<float, kBonesPerVertex> weights{};        // they add up to 1
};

// Several bones may follow one joint, since a file may have several skins.
struct MeshBone {
  JointIndex joint = 0;  // of the character's skeleton
  Affine inverse_bind;   // from a vertex's position to that joint's space; it may scale
};

struct MeshPart {
  std::array<float, 3> colour{1, 1, 1};  // linear red, green and blue, from 0 to 1
  std::vector<std::uint32_t> indices;    // of vertices; three a triangle, anticlockwise
};

// In model space a vertex is at the sum, over its bones, of
// `weight * (joint in model space) * inverse_bind * position`.
//
// There are no normals. A part's equal vertices are joined, so normals found from its triangles
// have no seams.
struct SkinnedMesh {
  std::vector<MeshVertex> vertices;
  std::vector<MeshBone> bones;
  std::vector<MeshPart> parts;
};

// Null for a character that has none.
using MeshPtr = std::shared_ptr<const SkinnedMesh>;

}  // namespace surefoot
