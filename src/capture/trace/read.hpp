// Reads traces in CSV, TSV or JSON Lines, however they were saved.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "capture/trace/table.hpp"
#include "import/result.hpp"

namespace surefoot {

// Of all the files together. A file's size is limited as any other's is, by kMaxFileBytes.
inline constexpr std::size_t kMaxTraceColumns = 2048;
inline constexpr std::size_t kMaxTraceTables = 4096;        // peers times characters
inline constexpr std::size_t kMaxTraceCells = 128'000'000;  // rows times columns: a gibibyte

// A file's contents, in any encoding.
struct TraceText {
  std::string name;  // for messages, and the peer's name unless a column gives one
  std::string bytes;
};

struct TraceReadOptions {
  std::vector<std::string> map;  // each "PosX=move.x", or several with commas between
  std::string decimal;           // "point" or "comma", for a file in which 1,234 could be either
};

Result<std::vector<TraceTable>> read_traces(std::span<const std::filesystem::path> files,
                                            const TraceReadOptions& options, Warnings& warnings);
Result<std::vector<TraceTable>> read_traces(std::span<const TraceText> texts,
                                            const TraceReadOptions& options, Warnings& warnings);

}  // namespace surefoot
