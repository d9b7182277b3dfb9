// Triangles that keep their places among each other, and the order of their answers.
#pragma once

#include <tuple>
#include <vector>

#include "collision/box_tree.hpp"
#include "collision/triangle.hpp"
#include "math/quantise.hpp"
#include "surefoot/level.hpp"

namespace surefoot {

// Answers are ordered by their own values, so neither a tree nor the order of the triangles shows
// in them. On an edge between two faces, the flatter one is the ground; and a platform that is
// flush with a floor is.
inline void keep_first(std::optional<GroundHit>& first, const GroundHit& hit) {
  if (!first ||
      std::tie(hit.distance, first->normal.y, hit.normal.x, hit.normal.z, first->platform) <
          std::tie(first->distance, hit.normal.y, first->normal.x, first->normal.z, hit.platform)) {
    first = hit;
  }
}

// Keeps the first `count` of `contacts` in order and distinct, and returns their new count.
std::size_t insert_contact(std::span<Contact> contacts, std::size_t count, const Contact& contact);

// At least `metres`, and finite whatever they are.
inline std::int64_t units_covering(float metres) {
  constexpr float kFarthest = 16 * kWorldLimitMetres;
  const float held = metres < kFarthest ? std::max(metres, 0.0F) : kFarthest;
  return static_cast<std::int64_t>(held * kPositionUnitsPerMetre) + 1;
}

inline Box box_below(Position from, float reach) {
  return {{from.x, within_world(from.y - units_covering(reach)), from.z}, {from.x, from.y, from.z}};
}

inline Box box_around(const Capsule& capsule) {
  const auto [x, y, z] = capsule.base;
  const std::int64_t radius = units_covering(capsule.radius);
  const std::int64_t top = y + units_covering(capsule.length);
  return {{within_world(x - radius), within_world(y - radius), within_world(z - radius)},
          {within_world(x + radius), within_world(top + radius), within_world(z + radius)}};
}

class TriangleSet {
 public:
  // Triangles past the end of `groups` are in kFirstGroup.
  TriangleSet(std::span<const Triangle> triangles, std::span<const Groups> groups);

  template <typename Take>
  void for_each_hit(Position from, float reach, Groups groups, Take take) const {
    for_each_meeting(box_below(from, reach), groups, [&](const Triangle& triangle) {
      if (const auto hit = cast_down_on(triangle, from, reach)) {
        take(*hit);
      }
    });
  }

  template <typename Take>
  void for_each_contact(const Capsule& capsule, Groups groups, Take take) const {
    for_each_meeting(box_around(capsule), groups, [&](const Triangle& triangle) {
      if (const auto contact = contact_with(triangle, capsule)) {
        take(*contact);
      }
    });
  }

 private:
  struct Face {
    Triangle triangle;
    Groups groups = kFirstGroup;
  };

  static std::vector<Face> usable(std::span<const Triangle> triangles,
                                  std::span<const Groups> groups);
  static std::vector<Box> boxes_around(std::span<const Face> faces);

  template <typename Visit>
  void for_each_meeting(const Box& box, Groups groups, Visit visit) const {
    tree_.for_each_meeting(box, [&](std::size_t index) {
      if ((faces_[index].groups & groups) != 0) {
        visit(faces_[index].triangle);
      }
    });
  }

  std::vector<Face> faces_;
  BoxTree tree_;
};

}  // namespace surefoot
