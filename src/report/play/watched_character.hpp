#pragma once

#include <cstdint>
#include <filesystem>
#include <map>

#include "import/result.hpp"
#include "surefoot/character.hpp"

namespace surefoot::play {

// A character file, and every file that it was last baked from.
class WatchedCharacter {
 public:
  // `file` may be the mannequin's name, and then it never changes.
  WatchedCharacter(std::filesystem::path file, std::filesystem::path assets);

  // The character, carrying its mesh.
  Result<CharacterPtr> load(Warnings& warnings);

  // Whether its files have changed since `load`, and not since the last call: an editor or an
  // exporter may take a while to write them.
  bool is_due();

  const std::filesystem::path& file() const { return file_; }

 private:
  struct Stamp {
    std::filesystem::file_time_type written;
    std::uintmax_t size = 0;

    bool operator==(const Stamp&) const = default;
  };
  using Stamps = std::map<std::filesystem::path, Stamp>;

  static Stamp stamp_of(const std::filesystem::path& file);
  void watch(const std::filesystem::path& file);

  std::filesystem::path file_;
  std::filesystem::path assets_;
  Stamps loaded_;
  Stamps seen_;
};

}  // namespace surefoot::play
