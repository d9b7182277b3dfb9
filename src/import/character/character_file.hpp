#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "asset/character.hpp"
#include "import/bake/bake.hpp"
#include "import/result.hpp"

namespace surefoot {

struct BakedCharacter {
  CharacterPtr character;
  std::vector<ClipReport> reports;  // one for each clip
};

// Finds the animation file that a character file names. Each name is asked for once.
using SourceOpener = std::function<Result<Source>(const std::string& name, Warnings& warnings)>;

// Opens the files that the character file `file` names, in `assets` or else beside it.
SourceOpener open_from_disk(const std::filesystem::path& file, const std::filesystem::path& assets);

// Bakes the text of a character file. `file` is for messages.
Result<BakedCharacter> bake_character(std::string_view text, const std::string& file,
                                      const SourceOpener& open, Warnings& warnings);

// The same from disk. Clips are in `assets`, or beside the file if that is empty.
Result<BakedCharacter> bake_character_file(const std::filesystem::path& file,
                                           const std::filesystem::path& assets, Warnings& warnings);

}  // namespace surefoot
