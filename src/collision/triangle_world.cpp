#include <algorithm>
#include <tuple>
#include <vector>

#include "collision/box_tree.hpp"
#include "collision/triangle.hpp"
#include "math/quantise.hpp"
#include "surefoot/world.hpp"

namespace surefoot {
namespace {

// Answers are ordered by their own values, so neither the tree nor the order of the triangles
// shows in them. On an edge between two faces, the flatter one is the ground.
bool comes_before(const GroundHit& a, const GroundHit& b) {
  return std::tie(a.distance, b.normal.y, a.normal.x, a.normal.z) <
         std::tie(b.distance, a.normal.y, b.normal.x, b.normal.z);
}

bool comes_before(const Contact& a, const Contact& b) {
  return std::tie(b.depth, b.normal.y, a.normal.x, a.normal.z) <
         std::tie(a.depth, a.normal.y, b.normal.x, b.normal.z);
}

// Keeps the first `count` of `contacts` in order and distinct, and returns their new count.
std::size_t insert(std::span<Contact> contacts, std::size_t count, const Contact& contact) {
  std::size_t place = 0;
  while (place < count && comes_before(contacts[place], contact)) {
    ++place;
  }
  if (place == contacts.size() || (place < count && !comes_before(contact, contacts[place]))) {
    return count;
  }

  count = std::min(count + 1, contacts.size());
  for (std::size_t index = count - 1; index > place; --index) {
    contacts[index] = contacts[index - 1];
  }
  contacts[place] = contact;
  return count;
}

// At least `metres`, and finite whatever they are.
std::int64_t units_covering(float metres) {
  constexpr float kFarthest = 16 * kWorldLimitMetres;
  const float held = metres < kFarthest ? std::max(metres, 0.0F) : kFarthest;
  return static_cast<std::int64_t>(held * kPositionUnitsPerMetre) + 1;
}

std::vector<Triangle> usable(std::span<const Triangle> triangles) {
  std::vector<Triangle> kept;
  kept.reserve(triangles.size());
  for (Triangle triangle : triangles) {
    for (Position& corner : triangle) {
      corner = {within_world(corner.x), within_world(corner.y), within_world(corner.z)};
    }
    if (has_area(triangle)) {
      kept.push_back(triangle);
    }
  }
  return kept;
}

std::vector<Box> boxes_around(std::span<const Triangle> triangles) {
  std::vector<Box> boxes(triangles.size());
  for (std::size_t index = 0; index < triangles.size(); ++index) {
    for (const auto& [x, y, z] : triangles[index]) {
      boxes[index] = merged(boxes[index], {{x, y, z}, {x, y, z}});
    }
  }
  return boxes;
}

class TriangleWorld final : public World {
 public:
  explicit TriangleWorld(std::span<const Triangle> triangles)
      : triangles_(usable(triangles)), tree_(boxes_around(triangles_)) {}

  std::optional<GroundHit> cast_down(Position from, float reach,
                                     const WorldQuery& /*query*/) const override {
    const Box ray{{from.x, within_world(from.y - units_covering(reach)), from.z},
                  {from.x, from.y, from.z}};

    std::optional<GroundHit> first;
    tree_.for_each_meeting(ray, [&](std::size_t index) {
      const auto hit = cast_down_on(triangles_[index], from, reach);
      if (hit && (!first || comes_before(*hit, *first))) {
        first = hit;
      }
    });
    return first;
  }

  std::size_t overlap(const Capsule& capsule, std::span<Contact> contacts,
                      const WorldQuery& /*query*/) const override {
    const auto [x, y, z] = capsule.base;
    const std::int64_t radius = units_covering(capsule.radius);
    const std::int64_t top = y + units_covering(capsule.length);
    const Box box{{within_world(x - radius), within_world(y - radius), within_world(z - radius)},
                  {within_world(x + radius), within_world(top + radius), within_world(z + radius)}};

    std::size_t count = 0;
    tree_.for_each_meeting(box, [&](std::size_t index) {
      if (const auto contact = contact_with(triangles_[index], capsule)) {
        count = insert(contacts, count, *contact);
      }
    });
    return count;
  }

 private:
  std::vector<Triangle> triangles_;
  BoxTree tree_;
};

}  // namespace

std::unique_ptr<World> make_triangle_world(std::span<const Triangle> triangles) {
  return std::make_unique<TriangleWorld>(triangles);
}

}  // namespace surefoot
