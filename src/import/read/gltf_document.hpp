#pragma once

#include <tiny_gltf.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "import/read/gltf_outline.hpp"
#include "import/result.hpp"

namespace surefoot {

inline constexpr int kNoNode = -1;

// Its nodes form trees. Every other index in `model` is still to be checked by whoever follows it.
struct GltfDocument {
  std::string file;
  tinygltf::Model model;
  std::vector<std::string> buffers;
  std::vector<int> parents;  // of each node
  std::vector<int> order;    // every node, depth first
};

Result<GltfDocument> open_gltf(std::string bytes, const std::filesystem::path& file, GltfUse use,
                               Warnings& warnings);

template <typename Item>
bool has_index(const std::vector<Item>& items, int index) {
  return index >= 0 && static_cast<std::size_t>(index) < items.size();
}

// The error for something at the JSON path `place` that breaks the specification.
tl::unexpected<std::string> malformed(const GltfDocument& document, std::string_view place,
                                      std::string_view cause);
tl::unexpected<std::string> dangling(const GltfDocument& document, std::string_view place,
                                     std::string_view list, int index);

}  // namespace surefoot
