#include "capture/meshes.hpp"

#include <algorithm>

#include "asset/archive.hpp"
#include "asset/character.hpp"

namespace surefoot {
namespace archive {

template <class Archive>
void code(Archive& archive, Coded<Archive, MeshVertex> vertex) {
  archive(vertex.position, vertex.bones, vertex.weights);
}

template <class Archive>
void code(Archive& archive, Coded<Archive, MeshBone> bone) {
  auto& [x, y, z, origin] = bone.inverse_bind;
  archive(bone.joint, x, y, z, origin);
}

template <class Archive>
void code(Archive& archive, Coded<Archive, MeshPart> part) {
  archive(part.colour, part.indices);
}

}  // namespace archive

namespace {

constexpr std::string_view kTag = "mesh";
constexpr std::uint32_t kMeshVersion = 1;
constexpr float kWeightRounding = 1e-3F;

bool is_share(float value) {
  return value >= 0 && value <= 1;
}

bool is_sound(const MeshVertex& vertex, std::size_t bones) {
  float sum = 0;
  for (std::size_t slot = 0; slot < kBonesPerVertex; ++slot) {
    if (vertex.bones[slot] >= bones || !is_share(vertex.weights[slot])) {
      return false;
    }
    sum += vertex.weights[slot];
  }
  return std::abs(sum - 1) <= kWeightRounding;
}

bool is_sound(const MeshPart& part, std::size_t vertices) {
  return !part.indices.empty() && part.indices.size() % 3 == 0 &&
         *std::max_element(part.indices.begin(), part.indices.end()) < vertices &&
         std::all_of(part.colour.begin(), part.colour.end(), is_share);
}

bool is_sound(const SkinnedMesh& mesh, std::size_t joints) {
  const auto all = [](const auto& items, const auto& test) {
    return !items.empty() && std::all_of(items.begin(), items.end(), test);
  };
  std::size_t corners = 0;
  for (const MeshPart& part : mesh.parts) {
    corners += part.indices.size();
  }

  return mesh.vertices.size() <= kMaxMeshVertices && mesh.bones.size() <= kMaxMeshBones &&
         mesh.parts.size() <= kMaxMeshParts && corners <= 3 * kMaxMeshTriangles &&
         all(mesh.bones, [&](const MeshBone& bone) { return bone.joint < joints; }) &&
         all(mesh.vertices, [&](const auto& each) { return is_sound(each, mesh.bones.size()); }) &&
         all(mesh.parts, [&](const auto& each) { return is_sound(each, mesh.vertices.size()); });
}

Result<MeshPtr> decode_mesh(std::string_view bytes, std::size_t joints) {
  archive::Reader reader(bytes);
  std::uint32_t version = 0;
  reader(version);
  if (version > kMeshVersion) {
    return fail("is version {}, and this Surefoot reads version {}; update Surefoot", version,
                kMeshVersion);
  }

  auto mesh = std::make_shared<SkinnedMesh>();
  reader(mesh->vertices, mesh->bones, mesh->parts);
  if (version == 0 || !reader.finished() || !reader.floats_are_usable() ||
      !is_sound(*mesh, joints)) {
    return fail("is damaged; record it again");
  }
  return mesh;
}

}  // namespace

CharacterPtr with_mesh(const CharacterPtr& character, const MeshPtr& mesh) {
  if (!mesh) {
    return character;
  }

  Attachment attachment{.tag = std::string(kTag)};
  archive::Writer writer(attachment.bytes);
  writer(kMeshVersion, mesh->vertices, mesh->bones, mesh->parts);

  auto copy = std::make_shared<Character>(*character);
  std::erase_if(copy->attachments, [](const Attachment& old) { return old.tag == kTag; });
  copy->attachments.push_back(std::move(attachment));
  return copy;
}

MeshPtr attached_mesh(const Character& character, Warnings& warnings) {
  const auto found = std::find_if(character.attachments.begin(), character.attachments.end(),
                                  [](const Attachment& each) { return each.tag == kTag; });
  if (found == character.attachments.end()) {
    return nullptr;
  }

  const Result<MeshPtr> mesh = decode_mesh(found->bytes, character.skeleton.names.size());
  if (!mesh) {
    warnings.push_back(fmt::format("character '{}' is shown with plain limbs, since its mesh {}",
                                   character.name, mesh.error()));
  }
  return mesh.value_or(nullptr);
}

std::vector<MeshPtr> attached_meshes(const CaptureAssets& assets, Warnings& warnings) {
  std::vector<MeshPtr> meshes;
  meshes.reserve(assets.characters.size());
  for (const CharacterPtr& character : assets.characters) {
    meshes.push_back(attached_mesh(*character, warnings));
  }
  return meshes;
}

}  // namespace surefoot
