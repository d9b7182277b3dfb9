#include "collision/triangle_set.hpp"

namespace surefoot {
namespace {

bool comes_before(const Contact& a, const Contact& b) {
  return std::tie(b.depth, b.normal.y, a.normal.x, a.normal.z, a.platform) <
         std::tie(a.depth, a.normal.y, b.normal.x, b.normal.z, b.platform);
}

}  // namespace

std::size_t insert_contact(std::span<Contact> contacts, std::size_t count, const Contact& contact) {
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

TriangleSet::TriangleSet(std::span<const Triangle> triangles, std::span<const Groups> groups)
    : faces_(usable(triangles, groups)), tree_(boxes_around(faces_)) {}

std::vector<TriangleSet::Face> TriangleSet::usable(std::span<const Triangle> triangles,
                                                   std::span<const Groups> groups) {
  std::vector<Face> kept;
  kept.reserve(triangles.size());
  for (std::size_t index = 0; index < triangles.size(); ++index) {
    Face face{triangles[index], index < groups.size() ? groups[index] : kFirstGroup};
    for (Position& corner : face.triangle) {
      corner = {within_world(corner.x), within_world(corner.y), within_world(corner.z)};
    }
    if (has_area(face.triangle)) {
      kept.push_back(face);
    }
  }
  return kept;
}

std::vector<Box> TriangleSet::boxes_around(std::span<const Face> faces) {
  std::vector<Box> boxes(faces.size());
  for (std::size_t index = 0; index < faces.size(); ++index) {
    for (const auto& [x, y, z] : faces[index].triangle) {
      boxes[index] = merged(boxes[index], {{x, y, z}, {x, y, z}});
    }
  }
  return boxes;
}

}  // namespace surefoot
