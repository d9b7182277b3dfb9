// Reads artists' files. Link surefoot::import for it; the runtime does not need it.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "surefoot/character.hpp"
#include "surefoot/level.hpp"

namespace surefoot {

// `value` is null exactly when `error` is not empty. A message names the file, the place in it,
// the cause and the mend.
template <typename Pointer>
struct Loaded {
  Pointer value;
  std::string error;
  std::vector<std::string> warnings;
};

// Reads a character file and bakes its clips, which are in `assets` or else beside it.
Loaded<CharacterPtr> load_character(const std::filesystem::path& file,
                                    const std::filesystem::path& assets = {});

// Reads the triangles of an OBJ or glTF file, in metres with +Y up, for make_world.
Loaded<std::unique_ptr<LevelGeometry>> load_level(const std::filesystem::path& file);

}  // namespace surefoot
