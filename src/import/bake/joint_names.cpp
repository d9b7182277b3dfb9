#include "import/bake/joint_names.hpp"

#include <initializer_list>
#include <string>
#include <string_view>

namespace surefoot::baking {
namespace {

using Words = std::initializer_list<std::string_view>;

// "mixamorig:LeftUpLeg" is "leftupleg", and "DEF-thigh.L.001" is "thighl".
std::string plain_name(std::string_view name) {
  const std::size_t colon = name.find_last_of(":|");
  std::string plain;
  for (const char letter : colon == std::string_view::npos ? name : name.substr(colon + 1)) {
    if (letter >= 'a' && letter <= 'z') {
      plain += letter;
    } else if (letter >= 'A' && letter <= 'Z') {
      plain += static_cast<char>(letter - 'A' + 'a');
    }
  }

  for (const std::string_view prefix : {"mixamorig", "def", "bip", "ccbase", "character"}) {
    if (plain.starts_with(prefix)) {
      return plain.substr(prefix.size());
    }
  }
  return plain;
}

// The first joint below `ancestor` whose name is the earliest of `words` that any has, with one of
// `marks` before or after it.
JointIndex find(const Skeleton& skeleton, JointIndex ancestor, Words words, Words marks) {
  for (const std::string_view word : words) {
    for (std::size_t index = 0; index < skeleton.names.size(); ++index) {
      const auto joint = static_cast<JointIndex>(index);
      const std::string name = plain_name(skeleton.names[joint]);
      for (const std::string_view mark : marks) {
        const bool fits = name == std::string(mark).append(word) ||  //
                          name == std::string(word).append(mark);
        if (fits && descends_from(skeleton, joint, ancestor)) {
          return joint;
        }
      }
    }
  }
  return kNoJoint;
}

JointIndex find_on_side(const Skeleton& skeleton, std::size_t side, JointIndex ancestor,
                        Words words) {
  return side == 0 ? find(skeleton, ancestor, words, {"left", "l"})
                   : find(skeleton, ancestor, words, {"right", "r"});
}

}  // namespace

bool descends_from(const Skeleton& skeleton, JointIndex joint, JointIndex ancestor) {
  while (joint != kNoJoint) {
    joint = skeleton.parents[joint];
    if (joint == ancestor) {
      return true;
    }
  }
  return false;
}

std::optional<Leg> leg_by_names(const Skeleton& skeleton, std::size_t side) {
  Leg leg;
  leg.hip = find_on_side(skeleton, side, kNoJoint,
                         {"upleg", "upperleg", "thigh", "thighbend", "femur", "hip"});
  leg.knee = find_on_side(skeleton, side, leg.hip,
                          {"lowerleg", "lowleg", "shin", "calf", "tibia", "knee", "leg"});
  leg.ankle = find_on_side(skeleton, side, leg.knee, {"ankle", "foot"});
  if (leg.hip == kNoJoint || leg.knee == kNoJoint || leg.ankle == kNoJoint) {
    return std::nullopt;
  }

  leg.toe = find_on_side(skeleton, side, leg.ankle, {"toebase", "ball", "toe", "toes"});
  return leg;
}

JointIndex elbow_by_name(const Skeleton& skeleton, std::size_t side) {
  return find_on_side(skeleton, side, kNoJoint,
                      {"forearm", "lowerarm", "lowarm", "forearmbend", "radius", "elbow"});
}

JointIndex pelvis_by_name(const Skeleton& skeleton) {
  return find(skeleton, kNoJoint, {"hips", "pelvis", "hip"}, {""});
}

JointIndex root_by_name(const Skeleton& skeleton) {
  return find(skeleton, kNoJoint, {"rootmotion", "trajectory", "root", "reference"}, {""});
}

}  // namespace surefoot::baking
