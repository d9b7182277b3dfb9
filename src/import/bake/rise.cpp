#include "import/bake/rise.hpp"

namespace surefoot::baking {
namespace {

bool root_joint_rises(const Draft& draft) {
  constexpr float kLevelMetres = 1e-3F;
  return std::any_of(draft.root_joint.begin(), draft.root_joint.end(), [&](const RootMotion& key) {
    return std::abs(key.translation.y - draft.root_joint.front().translation.y) > kLevelMetres;
  });
}

// The hips would take the capsule into the floor with every bend of the knees.
float height_of_feet(const Figure& figure, const JointTransforms& pose) {
  const auto height = [&](JointIndex joint) { return model_of(figure, pose, joint).translation.y; };
  if (figure.rig.legs.empty()) {
    return height(figure.hips);
  }

  float lowest = height(figure.rig.legs.front().ankle);
  for (const Leg& leg : figure.rig.legs) {
    lowest =
        std::min({lowest, height(leg.ankle), height(leg.toe == kNoJoint ? leg.ankle : leg.toe)});
  }
  return lowest;
}

}  // namespace

std::vector<float> rise_of(const Figure& figure, const Draft& draft) {
  const bool by_joint = root_joint_rises(draft);
  const auto height = [&](Key key) {
    return by_joint ? draft.root_joint[key].translation.y
                    : height_of_feet(figure, draft.poses[key]);
  };

  const float first = height(0);
  std::vector<float> rise;
  for (Key key = 0; key <= draft.spans(); ++key) {
    rise.push_back(height(key) - first);
  }
  return rise;
}

void move_rise_to_root(const Figure& figure, std::span<const float> rise, Draft& draft) {
  for (Key key = 0; key <= draft.spans(); ++key) {
    move_body(figure, draft.poses[key], {{}, kUp * -rise[key]});
    draft.root[key].translation.y = rise[key];
  }
}

}  // namespace surefoot::baking
