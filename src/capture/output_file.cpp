#include "capture/output_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <utility>

namespace surefoot {
namespace {

namespace fs = std::filesystem;

// Each crash may leave one partial file, which is evidence too and is never written over.
constexpr int kMaxPartialFiles = 1000;

}  // namespace

OutputFile::OutputFile(fs::path target, Unfinished unfinished)
    : target_(std::move(target)), unfinished_(unfinished) {}

OutputFile::~OutputFile() {
  if (file_ != nullptr) {
    std::fclose(file_);
  }
  if (!committed_ && unfinished_ == Unfinished::kRemove && written_ != target_) {
    fs::remove(written_, problem_);
  }
}

Result<std::unique_ptr<OutputFile>> OutputFile::create(const fs::path& file,
                                                       Unfinished unfinished) {
  std::unique_ptr<OutputFile> output(new OutputFile(file, unfinished));
  output->open();
  return output->outcome().map([&] { return std::move(output); });
}

void OutputFile::open() {
  const auto attempt = [&](const fs::path& path, const char* mode) {
    file_ = std::fopen(path.string().c_str(), mode);
    written_ = file_ != nullptr ? path : fs::path();
    return file_ != nullptr;
  };

  std::error_code unknown;
  const fs::file_status status = fs::status(target_, unknown);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    // A pipe or a device holds nothing to lose, and must not be replaced.
    note(attempt(target_, "wb"));
    return;
  }
  if (fs::exists(status) && fs::is_symlink(target_, unknown)) {
    target_ = fs::canonical(target_, problem_);
  }
  if (problem_ || (unfinished_ == Unfinished::kKeep && attempt(target_, "wbx"))) {
    return;
  }

  for (int number = 1; number <= kMaxPartialFiles; ++number) {
    if (attempt(fs::path(target_) += fmt::format(".{}.partial", number), "wbx") ||
        errno != EEXIST) {
      break;
    }
  }
  note(file_ != nullptr);
}

void OutputFile::note(bool succeeded) {
  if (!succeeded && !problem_) {
    problem_ = {errno != 0 ? errno : EIO, std::generic_category()};
  }
}

Result<void> OutputFile::outcome() const {
  if (!problem_) {
    return {};
  }

  const bool full =
      problem_ == std::errc::no_space_on_device || problem_ == std::errc::file_too_large;
  const bool aside = unfinished_ == Unfinished::kKeep && !written_.empty() && written_ != target_;
  return fail(
      "{}: cannot be written: {}{}; {}", target_.string(), problem_.message(),
      aside ? " (it is unchanged, and what was written is in " + written_.string() + ")" : "",
      full ? "free some space, or write elsewhere"
           : "check that its folder exists and that you may write there");
}

void OutputFile::write(std::string_view bytes) {
  if (!problem_ && !bytes.empty()) {
    note(std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size());
  }
}

Result<void> OutputFile::flush() {
  if (!problem_) {
    note(std::fflush(file_) == 0);
  }
  return outcome();
}

Result<void> OutputFile::commit() {
  const bool replaces = written_ != target_;
  if (flush() && replaces) {
    note(fsync(fileno(file_)) == 0);
  }
  note(std::fclose(std::exchange(file_, nullptr)) == 0);

  if (!problem_ && replaces) {
    fs::rename(written_, target_, problem_);
  }
  committed_ = !problem_;
  return outcome();
}

}  // namespace surefoot
