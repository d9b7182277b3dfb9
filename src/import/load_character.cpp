#include "import/character/character_file.hpp"
#include "surefoot/import.hpp"

namespace surefoot {

Loaded<CharacterPtr> load_character(const std::filesystem::path& file,
                                    const std::filesystem::path& assets) {
  Loaded<CharacterPtr> loaded;
  const Result<BakedCharacter> baked = bake_character_file(file, assets, loaded.warnings);
  if (baked) {
    loaded.value = baked->character;
  } else {
    loaded.error = baked.error();
  }
  return loaded;
}

}  // namespace surefoot
