#include "import/bake/twins.hpp"

#include <array>
#include <string_view>

#include "math/vector.hpp"

namespace surefoot::baking {
namespace {

// Whether one mark of the left side, turned into the right's, makes `left` into `right`.
bool names_left_of(std::string_view left, std::string_view right) {
  constexpr std::array<std::array<std::string_view, 2>, 5> kMarks{
      {{"Left", "Right"}, {"left", "right"}, {"LEFT", "RIGHT"}, {"L", "R"}, {"l", "r"}}};
  for (const auto& [mark, other] : kMarks) {
    for (auto at = left.find(mark); at != std::string_view::npos; at = left.find(mark, at + 1)) {
      if (std::string(left).replace(at, mark.size(), other) == right) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

std::vector<JointIndex> find_twins(const Skeleton& skeleton, std::span<const Transform> rest,
                                   float tolerance) {
  const std::vector<std::string>& names = skeleton.names;
  std::vector<JointIndex> twins(names.size(), kNoJoint);

  for (std::size_t index = 0; index < twins.size(); ++index) {
    const auto joint = static_cast<JointIndex>(index);
    const JointIndex parent = skeleton.parents[joint];
    const JointIndex across = parent == kNoJoint ? kNoJoint : twins[parent];
    if (twins[joint] != kNoJoint || (parent != kNoJoint && across == kNoJoint)) {
      continue;
    }

    const Vec3 image = reflected(rest[joint].translation);
    JointIndex twin = across == parent ? joint : kNoJoint;
    float nearest = std::min(tolerance, distance(image, rest[joint].translation));
    for (std::size_t other = index + 1; other < twins.size(); ++other) {
      if (skeleton.parents[other] != across || twins[other] != kNoJoint) {
        continue;
      }
      if (names_left_of(names[joint], names[other]) || names_left_of(names[other], names[joint])) {
        twin = static_cast<JointIndex>(other);
        break;
      }
      if (const float gap = distance(image, rest[other].translation); gap < nearest) {
        nearest = gap;
        twin = static_cast<JointIndex>(other);
      }
    }

    if (twin != kNoJoint) {
      twins[joint] = twin;
      twins[twin] = joint;
    }
  }
  return twins;
}

}  // namespace surefoot::baking
