// Pieces to build a level from, in metres.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "surefoot/world.hpp"

namespace surefoot {

// The side view of some ground, drawn along +Z.
class Profile {
 public:
  explicit Profile(float z, float y = 0) : points_{{0, y, z}} {}

  // A negative `rise` goes down.
  Profile& ramp(float run, float rise);
  Profile& level(float run) { return ramp(run, 0); }
  // Each step is a riser and then a tread.
  Profile& stairs(int steps, float tread, float rise);

  std::span<const Vec3> points() const { return points_; }
  Vec3 end() const { return points_.back(); }

 private:
  std::vector<Vec3> points_;
};

struct Shapes {
  std::vector<Triangle> triangles;

  void quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d);
  // Between two opposite corners, at the height of the first.
  void floor(Vec3 low, Vec3 high);
  // With no thickness, rising from the line between `a` and `b`.
  void wall(Vec3 a, Vec3 b, float height);
  // Four walls.
  void enclosure(Vec3 low, Vec3 high);
  void box(Vec3 low, Vec3 high);
  void pillar(Vec3 base, float radius, float height);
  // From x = `right` to x = `left`, with sides that go down to y = 0.
  void extrude(const Profile& profile, float right, float left);
  // Square cells from `corner` along +X and +Z. `height` is asked once for each vertex, by rows.
  void terrain(Vec3 corner, float cell, int columns, int rows,
               const std::function<float(int column, int row)>& height);
};

}  // namespace surefoot
