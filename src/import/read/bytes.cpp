#include "import/read/bytes.hpp"

#include <fstream>

#include "import/read/limits.hpp"

namespace surefoot {

namespace fs = std::filesystem;

Result<std::string> read_bytes(const fs::path& file) {
  const std::string name = file.string();
  std::error_code problem;
  const fs::file_status status = fs::status(file, problem);
  if (status.type() == fs::file_type::not_found) {
    return fail("{}: no such file; check its name and folder", name);
  }
  if (problem) {
    return fail("{}: cannot be opened ({}); check its path and permissions", name,
                problem.message());
  }
  if (fs::is_directory(status)) {
    return fail("{}: is a folder; name a file inside it", name);
  }
  if (!fs::is_regular_file(status)) {
    return fail("{}: is a pipe or a device; save its contents as a file first", name);
  }

  const std::uintmax_t size = fs::file_size(file, problem);
  if (!problem && size > kMaxFileBytes) {
    return fail("{}: is larger than the limit of {} MiB; split it, or export less", name,
                kMaxFileBytes / kMebibyte);
  }

  std::string bytes(problem ? 0 : size, '\0');
  std::ifstream stream(file, std::ios::binary);
  if (problem || !stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    return fail("{}: cannot be read; check its permissions", name);
  }

  if (bytes.starts_with("version https://git-lfs")) {
    return fail("{}: is a Git LFS pointer, not the file itself; run `git lfs pull`", name);
  }
  return bytes;
}

}  // namespace surefoot
