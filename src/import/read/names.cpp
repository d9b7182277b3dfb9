#include "import/read/names.hpp"

#include <map>

namespace surefoot {

void make_names_unique(std::vector<std::string>& names, std::string_view kind) {
  // Every name in use, with the last number that a repeat of it was given.
  std::map<std::string, std::size_t> used;
  std::vector<std::size_t> to_rename;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (names[index].empty() || !used.emplace(names[index], 1).second) {
      to_rename.push_back(index);
    }
  }

  for (const std::size_t index : to_rename) {
    std::string& name = names[index];
    const std::string stem = name.empty() ? std::string(kind) + "_" + std::to_string(index) : name;
    name = stem;
    while (!used.emplace(name, 1).second) {
      name = stem + "_" + std::to_string(++used[stem]);
    }
  }
}

}  // namespace surefoot
