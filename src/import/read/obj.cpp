#include "import/read/obj.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "import/read/level_point.hpp"
#include "import/read/limits.hpp"
#include "import/read/polygon.hpp"
#include "import/read/scanner.hpp"
#include "import/read/text.hpp"

namespace surefoot {
namespace {

// Statements that say nothing about solid surfaces.
constexpr std::array<std::string_view, 19> kHarmless{
    "vt",       "vn",  "vp",         "g",         "o",      "s",     "mg",
    "l",        "p",   "vc",         "usemtl",    "mtllib", "bevel", "c_interp",
    "d_interp", "lod", "shadow_obj", "trace_obj", "usemap"};

bool is_harmless(std::string_view statement) {
  return std::any_of(kHarmless.begin(), kHarmless.end(),
                     [&](std::string_view known) { return equal_ignoring_case(statement, known); });
}

// A weight or a colour may follow the three coordinates.
Result<Position> parse_vertex(Scanner& scanner) {
  LevelPoint point{};
  for (double& axis : point) {
    const std::string_view word = scanner.word();
    if (word.empty()) {
      return fail("{}: a vertex has fewer than three numbers; mend it, or export the file again",
                  scanner.place());
    }
    const Result<double> number = scanner.number(word);
    if (!number) {
      return error_of(number);
    }
    axis = *number;
  }
  return level_position(point).map_error(
      [&](const std::string& cause) { return scanner.place() + ": " + cause; });
}

Result<std::vector<Position>> parse_vertices(Scanner scanner, Warnings& warnings) {
  std::vector<Position> vertices;
  bool warned = false;
  for (auto statement = scanner.any_word(); !statement.empty(); statement = scanner.any_word()) {
    if (equal_ignoring_case(statement, "v")) {
      if (vertices.size() == kMaxLevelVertices) {
        return fail("{}: has more vertices than the limit of {}; export a simpler collision mesh",
                    scanner.place(), kMaxLevelVertices);
      }
      const Result<Position> vertex = parse_vertex(scanner);
      if (!vertex) {
        return error_of(vertex);
      }
      vertices.push_back(*vertex);
    } else if (!warned && !equal_ignoring_case(statement, "f") && !is_harmless(statement)) {
      warnings.push_back(fmt::format(
          "{}: skipped {} and any other line that is not a polygon; export curves as polygons",
          scanner.place(), excerpt(statement)));
      warned = true;
    }
    scanner.skip_line();
  }
  return vertices;
}

// A corner is v, v/vt, v//vn or v/vt/vn. A negative v counts back from the `defined` so far.
Result<Position> parse_corner(const Scanner& scanner, std::string_view word,
                              std::span<const Position> vertices, std::int64_t defined) {
  const std::optional<std::int64_t> number = parse_integer(word.substr(0, word.find('/')));
  if (!number) {
    return fail("{}: {} is not a corner of a face; write it like 7, 7/2 or 7/2/5", scanner.place(),
                excerpt(word));
  }

  const std::int64_t index = *number < 0 ? defined + *number : *number - 1;
  if (index < 0 || index >= std::ssize(vertices)) {
    return fail(
        "{}: a face uses vertex {}, but there are {}, counted from 1; export the file again",
        scanner.place(), *number, *number < 0 ? defined : std::ssize(vertices));
  }
  return vertices[static_cast<std::size_t>(index)];
}

Result<std::vector<Position>> parse_face(Scanner& scanner, std::span<const Position> vertices,
                                         std::int64_t defined) {
  std::vector<Position> corners;
  for (auto word = scanner.word(); !word.empty(); word = scanner.word()) {
    if (corners.size() == kMaxFaceCorners) {
      return fail("{}: a face has more corners than the limit of {}; triangulate it on export",
                  scanner.place(), kMaxFaceCorners);
    }
    const Result<Position> corner = parse_corner(scanner, word, vertices, defined);
    if (!corner) {
      return error_of(corner);
    }
    corners.push_back(*corner);
  }

  if (corners.size() < 3) {
    return fail("{}: a face has fewer than three corners; mend it, or export the file again",
                scanner.place());
  }
  return corners;
}

Result<std::vector<Triangle>> parse_faces(Scanner scanner, std::span<const Position> vertices) {
  std::vector<Triangle> triangles;
  std::int64_t defined = 0;
  for (auto statement = scanner.any_word(); !statement.empty(); statement = scanner.any_word()) {
    if (equal_ignoring_case(statement, "v")) {
      ++defined;
    } else if (equal_ignoring_case(statement, "f")) {
      const auto corners = parse_face(scanner, vertices, defined);
      if (!corners) {
        return error_of(corners);
      }
      if (triangles.size() + corners->size() - 2 > kMaxLevelTriangles) {
        return fail("{}: has more triangles than the limit of {}; export a simpler collision mesh",
                    scanner.place(), kMaxLevelTriangles);
      }
      append_triangles(*corners, triangles);
    }
    scanner.skip_line();
  }
  return triangles;
}

}  // namespace

// Two passes, because a face may come before its vertices.
Result<std::vector<Triangle>> parse_obj(std::string_view text, const std::string& file,
                                        Warnings& warnings) {
  const auto vertices = parse_vertices(Scanner(text, file), warnings);
  if (!vertices) {
    return error_of(vertices);
  }
  return parse_faces(Scanner(text, file), *vertices);
}

}  // namespace surefoot
