#pragma once

#include <filesystem>

#include "import/character/character_file.hpp"
#include "import/mesh/skinned_mesh.hpp"

namespace surefoot {

// The mesh of the character that was baked from `file` and `assets`, bound to its skeleton. Null
// if it has none; or one that cannot be used, which is a warning.
MeshPtr load_mesh(const BakedCharacter& baked, const std::filesystem::path& file,
                  const std::filesystem::path& assets, Warnings& warnings);

}  // namespace surefoot
