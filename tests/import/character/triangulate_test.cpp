#include "import/character/triangulate.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "math/random.hpp"

namespace surefoot::character_file {
namespace {

using Place = std::pair<std::int64_t, std::int64_t>;

std::int64_t cross(GridPoint a, GridPoint b) {
  return a.x * b.y - a.y * b.x;
}

std::set<std::set<Place>> shapes_of(const std::vector<GridPoint>& points, int mirror = 1) {
  std::set<std::set<Place>> shapes;
  for (const auto& corners : triangulate(points).triangles) {
    std::set<Place> shape;
    for (const std::uint8_t corner : corners) {
      shape.emplace(points[corner].x * mirror, points[corner].y);
    }
    shapes.insert(shape);
  }
  return shapes;
}

// Anticlockwise triangles, as many as Euler's formula gives, that fill a convex hull exactly.
void expect_tiling(const std::vector<GridPoint>& points) {
  const Triangulation mesh = triangulate(points);
  EXPECT_EQ(mesh.triangles.size(), 2 * points.size() - 2 - mesh.hull.size());

  std::int64_t uncovered = 0;
  for (const auto& [a, b] : mesh.hull) {
    uncovered += cross(points[a], points[b]);
    for (const GridPoint point : points) {
      EXPECT_GE(cross(points[a], points[b]) + cross(points[b], point) + cross(point, points[a]), 0);
    }
  }
  for (const auto& [a, b, c] : mesh.triangles) {
    const std::int64_t area =
        cross(points[a], points[b]) + cross(points[b], points[c]) + cross(points[c], points[a]);
    EXPECT_GT(area, 0);
    uncovered -= area;
  }
  EXPECT_EQ(uncovered, 0);
}

std::vector<GridPoint> square_grid(std::int64_t reach) {
  std::vector<GridPoint> points;
  for (std::int64_t x = -reach; x <= reach; ++x) {
    for (std::int64_t y = -reach; y <= reach; ++y) {
      points.push_back({x * kMaxGridCoordinate / reach, y * kMaxGridCoordinate / reach});
    }
  }
  return points;
}

TEST(Triangulate, AKiteIsCutAlongItsShortDiagonal) {
  const std::set<std::set<Place>> expected{{{0, 1}, {0, -1}, {5, 0}}, {{0, 1}, {0, -1}, {-5, 0}}};
  EXPECT_EQ(shapes_of({{-5, 0}, {5, 0}, {0, 1}, {0, -1}}), expected);
}

TEST(Triangulate, AGridOfCocircularSquaresIsTiledSymmetrically) {
  const std::vector<GridPoint> points = square_grid(2);
  expect_tiling(points);
  EXPECT_EQ(triangulate(points).hull.size(), 16U);
  EXPECT_EQ(shapes_of(points), shapes_of(points, -1));
}

TEST(Triangulate, PointsAllOnOneCircleAreTiled) {
  expect_tiling({{5, 0}, {4, 3}, {3, 4}, {0, 5}, {-3, 4}, {-5, 0}, {-4, -3}, {0, -5}, {3, -4}});
}

TEST(Triangulate, AnyPartOfAGridIsTiledTheSameInAnyOrder) {
  Random random(7);
  const auto shuffle = [&](std::vector<GridPoint>& points) {
    for (std::size_t left = points.size(); left > 1; --left) {
      std::swap(points[left - 1], points[random.bits() % left]);
    }
  };

  for (std::size_t round = 0; round < 100; ++round) {
    std::vector<GridPoint> points = square_grid(2);
    shuffle(points);
    points.resize(6 + round % 15);
    expect_tiling(points);

    const auto shapes = shapes_of(points);
    shuffle(points);
    EXPECT_EQ(shapes_of(points), shapes);
  }
}

TEST(Triangulate, APointAHairInsideTheHullJoinsIt) {
  const Triangulation mesh = triangulate({{{-2000, -2}, {0, 0}, {2000, -1}, {0, 2000}}});
  EXPECT_EQ(mesh.triangles.size(), 2U);
  EXPECT_EQ(mesh.hull.size(), 4U);
}

TEST(Triangulate, PointsOnALineOrNearlySoGiveNothing) {
  EXPECT_TRUE(shapes_of({{0, 0}, {100, 100}, {300, 300}}).empty());
  EXPECT_TRUE(shapes_of({{0, 0}, {1, 700}, {-1, 2000}, {0, -900}}).empty());
}

}  // namespace
}  // namespace surefoot::character_file
