#include "import/read/files.hpp"
#include "surefoot/import.hpp"

namespace surefoot {

Loaded<std::unique_ptr<World>> load_level(const std::filesystem::path& file) {
  Loaded<std::unique_ptr<World>> loaded;
  if (const auto triangles = read_level(file, loaded.warnings)) {
    loaded.value = make_triangle_world(*triangles);
  } else {
    loaded.error = triangles.error();
  }
  return loaded;
}

}  // namespace surefoot
