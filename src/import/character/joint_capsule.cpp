#include "import/character/joint_capsule.hpp"

#include "math/rotation.hpp"

namespace surefoot::character_file {
namespace {

// Blends and layers can put a limb a little beyond where any one clip does.
constexpr float kReachMargin = 1.15F;

std::vector<Transform> model_pose(const Character& character, const Clip& clip, std::size_t key) {
  std::vector<Transform> joints(character.skeleton.parents.size());
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    joints[joint] = key_of(clip, key, static_cast<JointIndex>(joint));
  }
  to_model_space(character.skeleton.parents, joints);
  return joints;
}

// In the last joint's space: on from the first joint, or from its own parent if it is alone.
Vec3 onward(const Character& character, const JointCapsule& capsule) {
  const std::vector<Transform> pose = model_pose(character, character.clips.front(), 0);
  const auto [first, last] = capsule.joints;
  const JointIndex from = first != last ? first : character.skeleton.parents[last];
  const Vec3 along = from != kNoJoint ? pose[last].translation - pose[from].translation : kUp;
  return inverse(pose[last].rotation) * normalised(along, kUp);
}

}  // namespace

Vec3 as_vector(const Node& node, const Range& range, std::string_view example) {
  const std::span<const Node> parts = as_list(node);
  if (parts.size() != 3) {
    refuse(node, "\"{}\" needs three numbers; write it like {}", node.key, example);
  }
  return {as_number(parts[0], range), as_number(parts[1], range), as_number(parts[2], range)};
}

JointCapsule read_joint_capsule(const Table& table, const Character& character) {
  const Node& list = table.require("joints", "[\"elbow\", \"hand\"]");
  const std::span<const Node> joints = as_list(list);
  if (joints.empty() || joints.size() > 2) {
    refuse(list, "\"joints\" lists {}; give one for a ball, or two for a capsule", joints.size());
  }

  const Names names(character.skeleton.names.begin(), character.skeleton.names.end());
  JointCapsule capsule{{static_cast<JointIndex>(as_index(joints.front(), "joint", names)),
                        static_cast<JointIndex>(as_index(joints.back(), "joint", names))}};
  capsule.radius = as_number(table.require("radius", "0.1"), {0.001, 10, "metres"});

  if (const Node* node = table.find("offsets")) {
    constexpr std::string_view kExample = "offsets = [[0, 0, 0], [0, 0.8, 0]]";
    const std::span<const Node> offsets = as_list(*node);
    if (offsets.size() != 2) {
      refuse(*node, "\"offsets\" needs one for each end; write it like {}", kExample);
    }
    capsule.offsets = {as_vector(offsets[0], {-20, 20, "metres"}, kExample),
                       as_vector(offsets[1], {-20, 20, "metres"}, kExample)};
  }
  capsule.offsets[1] += onward(character, capsule) * table.number("extend", {-20, 20, "metres"}, 0);
  return capsule;
}

float reach_of(const Character& character) {
  std::vector<JointCapsule> capsules;
  for (const Hitbox& hitbox : character.combat.hitboxes) {
    capsules.push_back(hitbox.shape);
  }
  for (const Attack& attack : character.combat.attacks) {
    capsules.push_back(attack.volume);
  }

  const Vec3 middle = kUp * (character.body.height / 2);
  float reach = 0;
  for (const Clip& clip : character.clips) {
    for (std::size_t key = 0; key < clip.key_count() && !capsules.empty(); ++key) {
      const std::vector<Transform> pose = model_pose(character, clip, key);
      for (const JointCapsule& capsule : capsules) {
        for (const std::size_t end : {0, 1}) {
          reach =
              std::max(reach, distance(middle, pose[capsule.joints[end]] * capsule.offsets[end]) +
                                  capsule.radius);
        }
      }
    }
  }
  return reach * kReachMargin;
}

}  // namespace surefoot::character_file
