#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string_view>

namespace surefoot::test {

// A file of the repository.
std::filesystem::path source_path(std::string_view relative);

// A file among the real clips and levels, which are other people's and are not in the repository.
// They are in $SUREFOOT_DATA, or else in shared/data beside the checkout.
std::filesystem::path data_path(std::string_view relative = "");

// An empty folder that is removed with its contents at the end of the scope.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace surefoot::test

#define SKIP_WITHOUT_DATA()                                                               \
  if (!std::filesystem::exists(surefoot::test::data_path())) {                            \
    GTEST_SKIP() << "skipped: the real clips are not in " << surefoot::test::data_path(); \
  }
