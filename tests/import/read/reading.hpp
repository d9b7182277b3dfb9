// Reads files that a test writes for itself.
#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <string>
#include <string_view>

#include "import/read/files.hpp"
#include "math/random.hpp"
#include "support/files.hpp"

namespace surefoot::test {

class Reading : public testing::Test {
 protected:
  Result<Source> animation(std::string_view name, std::string_view bytes) {
    return read_animation(fresh(name, bytes), warnings);
  }

  Result<std::vector<Triangle>> level(std::string_view name, std::string_view bytes) {
    return read_level(fresh(name, bytes), warnings);
  }

  ScratchFolder folder;
  Warnings warnings;

 private:
  // Some file systems wait for the disk when a file is overwritten.
  std::filesystem::path fresh(std::string_view name, std::string_view bytes) const {
    std::filesystem::remove(folder.path() / name);
    return folder.write(name, bytes);
  }
};

// `text` with every `from` in it, of which there must be one, changed to `to`.
inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  EXPECT_NE(text.find(from), std::string::npos) << from;
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline testing::AssertionResult mentions(const std::string& message,
                                         std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    if (message.find(part) == std::string::npos) {
      return testing::AssertionFailure() << "'" << part << "' is not in: " << message;
    }
  }
  return testing::AssertionSuccess();
}

template <typename Value>
testing::AssertionResult refused(const Result<Value>& result,
                                 std::initializer_list<std::string_view> parts) {
  return result ? testing::AssertionFailure() << "it was read" : mentions(result.error(), parts);
}

// Whether a joint is where it should be, some seconds into the first clip.
inline testing::AssertionResult joint_is_at(const Result<Source>& source, std::string_view name,
                                            float seconds, Vec3 expected) {
  if (!source) {
    return testing::AssertionFailure() << source.error();
  }

  const std::vector<Affine> world = sample_world(*source, source->clips.at(0), seconds);
  for (std::size_t joint = 0; joint < world.size(); ++joint) {
    if (const Vec3 found = world[joint].origin; source->joints[joint].name == name) {
      return testing::AssertionResult(distance(found, expected) < 1e-3F)
             << name << " is at " << found.x << ", " << found.y << ", " << found.z;
    }
  }
  return testing::AssertionFailure() << "no joint is named " << name;
}

// Cuts or corrupts a file in one place.
inline std::string damaged(std::string bytes, Random& random) {
  using namespace std::string_view_literals;
  constexpr std::string_view kLikely = "0123456789-+.,e{}[]\"\\/ \n\0\xFF"sv;

  const std::size_t at = random.below(static_cast<std::uint32_t>(bytes.size()));
  const char letter = kLikely[random.below(kLikely.size())];
  const std::size_t run = 1 + random.below(12);
  switch (random.below(4)) {
    case 0:
      return bytes.substr(0, at);
    case 1:
      return bytes.erase(at, run);
    case 2:
      return bytes.insert(at, run, letter);
    default:
      return bytes.replace(at, 1, 1, letter);
  }
}

// A damaged file is either refused by name, or keeps every promise that Source makes.
inline testing::AssertionResult is_refused_or_sound(const Result<Source>& source,
                                                    std::string_view file) {
  if (!source) {
    return mentions(source.error(), {file, "; "});
  }

  for (std::size_t joint = 0; joint < source->joints.size(); ++joint) {
    const JointIndex parent = source->joints[joint].parent;
    if (source->joints[joint].name.empty() || (parent != kNoJoint && parent >= joint)) {
      return testing::AssertionFailure() << "joint " << joint << " is unnamed or out of order";
    }
  }
  for (const SourceClip& clip : source->clips) {
    for (const Affine& joint : sample_world(*source, clip, clip.seconds / 3)) {
      if (!std::isfinite(joint.origin.x + joint.origin.y + joint.origin.z)) {
        return testing::AssertionFailure() << "a joint's position is not finite";
      }
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace surefoot::test
