#include "import/read/bvh_hierarchy.hpp"

#include <array>
#include <optional>

#include "import/read/limits.hpp"
#include "import/read/names.hpp"
#include "import/read/text.hpp"

namespace surefoot {
namespace {

// Position, rotation and scale, each on three axes.
constexpr std::int64_t kMaxJointChannels = 9;

std::optional<BvhChannel> channel_named(std::string_view word, JointIndex joint) {
  // In the order of Track::Target.
  constexpr std::array<std::string_view, 3> kKinds{"position", "rotation", "scale"};

  const std::string name = lower_case(word);
  for (std::size_t kind = 0; kind < kKinds.size(); ++kind) {
    if (!name.empty() && name[0] >= 'x' && name[0] <= 'z' && name.substr(1) == kKinds[kind]) {
      return BvhChannel{joint, static_cast<Track::Target>(kind),
                        static_cast<std::uint8_t>(name[0] - 'x')};
    }
  }
  return std::nullopt;
}

// Keeps the open joint in place of a call stack, so that no depth of nesting can overflow it.
class HierarchyParser {
 public:
  explicit HierarchyParser(Scanner& scanner) : scanner_(scanner) {}

  Result<BvhHierarchy> parse() {
    if (!scanner_.take("HIERARCHY")) {
      return bvh_expected(scanner_, "HIERARCHY, which starts a BVH file,");
    }
    while (open_ != kNoJoint || found_.joints.empty() || !scanner_.take("MOTION")) {
      if (const Result<void> read = statement(); !read) {
        return error_of(read);
      }
    }

    make_names_unique(names_, "joint");
    for (std::size_t joint = 0; joint < names_.size(); ++joint) {
      found_.joints[joint].name = std::move(names_[joint]);
    }
    return std::move(found_);
  }

 private:
  Result<void> statement() {
    if (open_ == kNoJoint) {
      if (scanner_.take("ROOT")) {
        return open_joint();
      }
      return bvh_expected(scanner_, found_.joints.empty() ? "ROOT" : "MOTION or another ROOT");
    }

    if (scanner_.take("JOINT")) {
      return open_joint();
    }
    if (scanner_.take("End") || scanner_.take("EndSite")) {
      return end_site();
    }
    if (scanner_.take("}")) {
      open_ = found_.joints[open_].parent;
      return {};
    }
    return bvh_expected(scanner_, "JOINT, End Site or the } of " + excerpt(names_[open_]));
  }

  Result<void> open_joint() {
    if (found_.joints.size() == kMaxFileJoints) {
      return fail("{}: has more joints than the limit of {}; export one character's skeleton",
                  scanner_.place(), kMaxFileJoints);
    }

    names_.emplace_back(scanner_.name());
    found_.joints.push_back({.parent = open_});
    open_ = static_cast<JointIndex>(found_.joints.size() - 1);
    if (!scanner_.take("{")) {
      return bvh_expected(scanner_, "{");
    }

    // CHANNELS may stand on either side of OFFSET, or be left out.
    const std::size_t channels_before = found_.channels.size();
    if (Result<void> read = channels(); !read) {
      return read;
    }
    const Result<Vec3> translation = offset();
    if (!translation) {
      return error_of(translation);
    }
    found_.joints[open_].rest.translation = *translation;
    return found_.channels.size() == channels_before ? channels() : Result<void>();
  }

  Result<void> end_site() {
    scanner_.name();
    if (!scanner_.take("{")) {
      return bvh_expected(scanner_, "{");
    }

    const Result<Vec3> tip = offset();
    if (!tip) {
      return error_of(tip);
    }
    found_.joints[open_].tip = *tip;

    if (!scanner_.take("}")) {
      return bvh_expected(scanner_, "the } of an End Site");
    }
    return {};
  }

  Result<Vec3> offset() {
    if (!scanner_.take("OFFSET")) {
      return bvh_expected(scanner_, "OFFSET");
    }

    std::array<float, 3> axes{};
    for (float& axis : axes) {
      const std::string_view word = scanner_.word();
      if (word.empty()) {
        return fail("{}: OFFSET has fewer than three numbers; give x, y and z", scanner_.place());
      }
      const Result<double> number = scanner_.number(word);
      if (!number) {
        return error_of(number);
      }
      axis = static_cast<float>(*number);
    }
    return Vec3{axes[0], axes[1], axes[2]};
  }

  Result<void> channels() {
    if (!scanner_.take("CHANNELS")) {
      return {};
    }

    const std::string_view count_word = scanner_.word();
    const std::int64_t count = parse_integer(count_word).value_or(-1);
    if (count < 0 || count > kMaxJointChannels) {
      return fail("{}: CHANNELS is followed by {}; give their count, from 0 to {}",
                  scanner_.place(), excerpt(count_word), kMaxJointChannels);
    }

    for (std::int64_t index = 0; index < count; ++index) {
      const std::string_view word = scanner_.word();
      if (word.empty()) {
        return fail("{}: CHANNELS counts {} but names {}; mend the count or the list",
                    scanner_.place(), count, index);
      }
      const std::optional<BvhChannel> channel = channel_named(word, open_);
      if (!channel) {
        return fail("{}: {} is not a channel; use X, Y or Z with position, rotation or scale",
                    scanner_.place(), excerpt(word));
      }
      found_.channels.push_back(*channel);
    }
    return {};
  }

  Scanner& scanner_;
  BvhHierarchy found_;
  std::vector<std::string> names_;
  JointIndex open_ = kNoJoint;
};

}  // namespace

Result<BvhHierarchy> parse_bvh_hierarchy(Scanner& scanner) {
  return HierarchyParser(scanner).parse();
}

tl::unexpected<std::string> bvh_expected(Scanner& scanner, std::string_view wanted) {
  const std::string_view found = scanner.any_word();
  if (found.empty()) {
    return fail("{}: the file ends where {} should be; it is cut short, so copy or export it again",
                scanner.place(), wanted);
  }
  return fail("{}: found {} where {} should be; mend the line, or export the file again",
              scanner.place(), excerpt(found), wanted);
}

}  // namespace surefoot
