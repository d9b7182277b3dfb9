#include "import/character/mask.hpp"

#include <algorithm>
#include <optional>

#include "math/scalar.hpp"

namespace surefoot::character_file {
namespace {

// A weight that runs down from a joint that the mask names.
struct Ramp {
  float from = 0;
  float to = 0;
  float joints = 0;  // passed so far, with this one
};

std::vector<std::optional<float>> named_weights(const Node& mask, const Names& joints) {
  std::vector<std::optional<float>> weights(joints.size());
  if (mask.kind != Node::Kind::kTable) {
    for (const Node& item : as_list(mask)) {
      weights[as_index(item, "joint", joints)] = 1.0F;
    }
    return weights;
  }

  for (const Node& entry : mask.children) {
    const std::optional<std::size_t> joint = index_of(entry.key, joints);
    if (!joint) {
      refuse(entry, "unknown joint \"{}\"; {}", entry.key, suggestion(entry.key, joints));
    }
    weights[*joint] = as_number(entry, {0, 1});
  }
  return weights;
}

}  // namespace

std::vector<float> read_mask(const Table& layer, const Skeleton& skeleton) {
  const Names joints(skeleton.names.begin(), skeleton.names.end());
  const Node& node = layer.require("mask", "\"spine\"");
  const std::vector<std::optional<float>> named = named_weights(node, joints);
  const float feather = layer.number("feather", {1, 32, "joints"}, 1);

  std::vector<bool> excepted(joints.size());
  for (const Node& item : layer.list("except")) {
    excepted[as_index(item, "joint", joints)] = true;
  }

  std::vector<float> mask(joints.size());
  std::vector<Ramp> ramps(joints.size());
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    const JointIndex parent = skeleton.parents[joint];
    Ramp& ramp = ramps[joint];
    if (excepted[joint]) {
      continue;
    }
    if (named[joint]) {
      ramp = {parent != kNoJoint ? mask[parent] : 0, *named[joint]};
    } else if (parent != kNoJoint) {
      ramp = ramps[parent];
    }
    ramp.joints += 1;
    mask[joint] = ramp.joints >= feather ? ramp.to : mix(ramp.from, ramp.to, ramp.joints / feather);
  }

  if (*std::max_element(mask.begin(), mask.end()) == 0) {
    refuse(node, "the mask of layer \"{}\" leaves no joint in it; name the top joint of a limb",
           layer.node().key);
  }
  return mask;
}

}  // namespace surefoot::character_file
