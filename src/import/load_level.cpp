#include "import/read/files.hpp"
#include "surefoot/import.hpp"

namespace surefoot {

Loaded<std::unique_ptr<LevelGeometry>> load_level(const std::filesystem::path& file) {
  Loaded<std::unique_ptr<LevelGeometry>> loaded;
  if (auto triangles = read_level(file, loaded.warnings)) {
    loaded.value = std::make_unique<LevelGeometry>(LevelGeometry{std::move(*triangles)});
  } else {
    loaded.error = triangles.error();
  }
  return loaded;
}

}  // namespace surefoot
