#include "import/mesh/load_mesh.hpp"

#include <algorithm>
#include <map>

#include "import/read/files.hpp"
#include "import/read/limits.hpp"

namespace surefoot {
namespace {

// A mesh whose bones are this share longer or shorter than the clips' is in another unit.
constexpr float kSizeTolerance = 0.1F;

// Bones that miss the clips' by this share of their length have other axes, and would tear the
// skin apart.
constexpr float kShapeTolerance = 0.25F;

// A joint of the mesh's file, at rest.
struct RestJoint {
  Affine world;
  Transform rigid;  // as baking has it: the rotations chained, and the scales left in the position
  JointIndex match = kNoJoint;   // in the character's skeleton
  JointIndex anchor = kNoJoint;  // itself or the nearest joint above it, that has a match
};

std::vector<RestJoint> rest_joints(const Source& rig, const Skeleton& skeleton) {
  std::map<std::string_view, JointIndex> by_name;
  for (std::size_t joint = 0; joint < skeleton.names.size(); ++joint) {
    by_name[skeleton.names[joint]] = static_cast<JointIndex>(joint);
  }

  std::vector<RestJoint> rest;
  for (const SourceJoint& joint : rig.joints) {
    RestJoint own = joint.parent == kNoJoint ? RestJoint{} : rest[joint.parent];
    own.world = own.world * to_affine(joint.rest);
    own.rigid = {normalised(own.rigid.rotation * joint.rest.rotation), own.world.origin};

    const auto found = by_name.find(joint.name);
    own.match = found == by_name.end() ? kNoJoint : found->second;
    own.anchor = own.match == kNoJoint ? own.anchor : static_cast<JointIndex>(rest.size());
    rest.push_back(own);
  }
  return rest;
}

// Metres per unit of the mesh's file, from the bones that it shares with the clips.
Result<float> fit_scale(const Source& rig, const std::vector<RestJoint>& rest,
                        const BakedCharacter& baked) {
  std::vector<std::pair<Vec3, Vec3>> bones;
  float own_length = 0;
  float wanted_length = 0;
  for (std::size_t joint = 0; joint < rest.size(); ++joint) {
    const JointIndex match = rest[joint].match;
    const JointIndex parent = rig.joints[joint].parent;
    if (match == kNoJoint || parent == kNoJoint || length(baked.mesh.offsets[match]) == 0 ||
        rest[parent].match != baked.character->skeleton.parents[match]) {
      continue;
    }
    bones.emplace_back(inverse(rest[parent].rigid) * rest[joint].rigid.translation,
                       baked.mesh.offsets[match]);
    own_length += length(bones.back().first);
    wanted_length += length(bones.back().second);
  }
  if (own_length == 0) {
    return baked.mesh.scale;
  }

  const float scale = wanted_length / own_length;
  float miss = 0;
  for (const auto& [own, wanted] : bones) {
    miss += distance(own * scale, wanted);
  }
  if (!(miss <= kShapeTolerance * wanted_length)) {
    return fail("{}: its bones lie otherwise than the clips'; export both from one rig", rig.file);
  }
  return std::abs(scale / baked.mesh.scale - 1) <= kSizeTolerance ? baked.mesh.scale : scale;
}

bool is_usable(const Affine& transform) {
  return surefoot::is_usable(length(transform.x) + length(transform.y) + length(transform.z) +
                             length(transform.origin));
}

// A mirrored part would be inside out.
void turn_outwards(SkinnedMesh& mesh) {
  for (MeshPart& part : mesh.parts) {
    const Affine& bind = mesh.bones[mesh.vertices[part.indices.front()].bones.front()].inverse_bind;
    if (dot(cross(bind.x, bind.y), bind.z) < 0) {
      std::reverse(part.indices.begin(), part.indices.end());
    }
  }
}

// The baked joints have no scale, so each inverse bind takes up what its joint had. A joint that
// the clips lack stays as it rests, on the nearest one above it.
Result<SkinnedMesh> bind_to_skeleton(SourceMesh source, const BakedCharacter& baked) {
  const std::vector<RestJoint> rest = rest_joints(source.rig, baked.character->skeleton);
  const Result<float> scale = fit_scale(source.rig, rest, baked);
  if (!scale) {
    return error_of(scale);
  }

  SkinnedMesh& mesh = source.mesh;
  std::vector<bool> used(mesh.bones.size());
  for (const MeshVertex& vertex : mesh.vertices) {
    for (std::size_t slot = 0; slot < kBonesPerVertex; ++slot) {
      used[vertex.bones[slot]] = used[vertex.bones[slot]] || vertex.weights[slot] > 0;
    }
  }

  for (std::size_t index = 0; index < mesh.bones.size(); ++index) {
    MeshBone& bone = mesh.bones[index];
    const RestJoint& joint = rest[bone.joint];
    const std::string& name = source.rig.joints[bone.joint].name;
    if (joint.anchor == kNoJoint && used[index]) {
      return fail("{}: the clips have no joint '{}', nor one above it; export both from one rig",
                  source.rig.file, name);
    }
    if (joint.anchor == kNoJoint) {
      bone = {};
      continue;
    }

    const Transform back = inverse(rest[joint.anchor].rigid);
    const Affine to_joint =
        to_affine({back.translation * *scale, back.rotation, {*scale, *scale, *scale}});
    bone = {rest[joint.anchor].match, to_joint * joint.world * bone.inverse_bind};
    if (!is_usable(bone.inverse_bind)) {
      return fail("{}: joint '{}' is scaled past all use; apply scales before exporting",
                  source.rig.file, name);
    }
  }

  turn_outwards(mesh);
  return std::move(mesh);
}

Result<MeshPtr> find_mesh(const BakedCharacter& baked, const std::filesystem::path& file,
                          const std::filesystem::path& assets) {
  for (const std::string& name : baked.mesh.files) {
    Result<SourceMesh> source = read_mesh(asset_path(file, assets, name));
    if (!source) {
      return error_of(source);
    }

    if (!source->mesh.parts.empty()) {
      return bind_to_skeleton(std::move(*source), baked).map([](SkinnedMesh&& mesh) {
        return std::make_shared<const SkinnedMesh>(std::move(mesh));
      });
    }
    if (baked.mesh.is_stated) {
      return fail("{}: has no skinned mesh; export it with its skin", source->rig.file);
    }
  }
  return nullptr;
}

}  // namespace

MeshPtr load_mesh(const BakedCharacter& baked, const std::filesystem::path& file,
                  const std::filesystem::path& assets, Warnings& warnings) {
  const Result<MeshPtr> mesh = find_mesh(baked, file, assets);
  if (!mesh) {
    warnings.push_back(fmt::format("{}: plain limbs are shown in place of the mesh: {}",
                                   baked.mesh.place, mesh.error()));
  }
  return mesh.value_or(nullptr);
}

}  // namespace surefoot
