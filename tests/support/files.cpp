#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <string>

namespace surefoot::test {

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) {
  return fs::path(SUREFOOT_SOURCE_DIR) / relative;
}

fs::path data_path(std::string_view relative) {
  const char* chosen = std::getenv("SUREFOOT_DATA");
  const fs::path folder = chosen != nullptr ? fs::path(chosen) : source_path("../shared/data");
  return (folder / relative).lexically_normal();
}

ScratchFolder::ScratchFolder() {
  std::string name = (fs::temp_directory_path() / "surefoot-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    throw std::runtime_error("cannot create " + name);
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

}  // namespace surefoot::test
