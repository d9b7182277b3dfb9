#include "lab/levels/shapes.hpp"

#include "math/quantise.hpp"

namespace surefoot {

Profile& Profile::ramp(float run, float rise) {
  points_.push_back(end() + Vec3{0, rise, run});
  return *this;
}

Profile& Profile::stairs(int steps, float tread, float rise) {
  for (int step = 0; step < steps; ++step) {
    ramp(0, rise).level(tread);
  }
  return *this;
}

void Shapes::quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const Position origin;
  triangles.push_back({origin + a, origin + b, origin + c});
  triangles.push_back({origin + a, origin + c, origin + d});
}

void Shapes::floor(Vec3 low, Vec3 high) {
  quad(low, {low.x, low.y, high.z}, {high.x, low.y, high.z}, {high.x, low.y, low.z});
}

void Shapes::wall(Vec3 a, Vec3 b, float height) {
  quad(a, b, b + kUp * height, a + kUp * height);
}

void Shapes::enclosure(Vec3 low, Vec3 high) {
  const std::array<Vec3, 4> corners{
      {low, {high.x, low.y, low.z}, {high.x, low.y, high.z}, {low.x, low.y, high.z}}};
  for (std::size_t side = 0; side < corners.size(); ++side) {
    wall(corners[side], corners[(side + 1) % corners.size()], high.y - low.y);
  }
}

void Shapes::box(Vec3 low, Vec3 high) {
  enclosure(low, high);
  floor(low, high);
  floor({low.x, high.y, low.z}, high);
}

void Shapes::pillar(Vec3 base, float radius, float height) {
  constexpr int kSides = 12;
  const auto corner = [&](int side) {
    return base + turned(kForward * radius, kTurn * static_cast<float>(side % kSides) / kSides);
  };

  const Vec3 up = kUp * height;
  for (int side = 0; side < kSides; side += 2) {
    wall(corner(side), corner(side + 1), height);
    wall(corner(side + 1), corner(side + 2), height);
    quad(base + up, corner(side) + up, corner(side + 1) + up, corner(side + 2) + up);
  }
}

void Shapes::extrude(const Profile& profile, float right, float left) {
  const auto points = profile.points();
  for (std::size_t index = 1; index < points.size(); ++index) {
    const Vec3 a = points[index - 1];
    const Vec3 b = points[index];
    quad({right, a.y, a.z}, {right, b.y, b.z}, {left, b.y, b.z}, {left, a.y, a.z});
    if (a.z == b.z) {
      continue;
    }
    for (const float x : {right, left}) {
      quad({x, 0, a.z}, {x, 0, b.z}, {x, b.y, b.z}, {x, a.y, a.z});
    }
  }
}

void Shapes::terrain(Vec3 corner, float cell, int columns, int rows,
                     const std::function<float(int column, int row)>& height) {
  std::vector<Vec3> vertices;
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      vertices.push_back(corner + Vec3{static_cast<float>(column) * cell, height(column, row),
                                       static_cast<float>(row) * cell});
    }
  }

  const auto at = [&](int column, int row) { return vertices[row * (columns + 1) + column]; };
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      quad(at(column, row), at(column, row + 1), at(column + 1, row + 1), at(column + 1, row));
    }
  }
}

}  // namespace surefoot
