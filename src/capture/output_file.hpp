#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

#include "import/result.hpp"

namespace surefoot {

// Writes a file without risk to one that has its name: the bytes go beside that one, as
// NAME.1.partial, and take its place only when all of them are on the disk.
class OutputFile {
 public:
  // What becomes of the bytes if it is never committed. If they are kept and the name is free, they
  // go straight to it, so that is where a crash leaves them.
  enum class Unfinished : std::uint8_t { kRemove, kKeep };

  static Result<std::unique_ptr<OutputFile>> create(const std::filesystem::path& file,
                                                    Unfinished unfinished);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  // After a failure it does nothing, and `flush` and `commit` report that failure.
  void write(std::string_view bytes);
  // Hands the bytes to the system, where they outlive the process.
  Result<void> flush();
  // Call it last.
  Result<void> commit();

 private:
  OutputFile(std::filesystem::path target, Unfinished unfinished);

  void open();
  void note(bool succeeded);
  Result<void> outcome() const;

  std::filesystem::path target_;
  std::filesystem::path written_;
  Unfinished unfinished_;
  std::FILE* file_ = nullptr;
  std::error_code problem_;
  bool committed_ = false;
};

}  // namespace surefoot
