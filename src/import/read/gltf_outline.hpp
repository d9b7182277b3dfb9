// Checks a glTF's JSON before tinygltf sees it. tinygltf puts a default in place of a member of the
// wrong type without a word, and fails on faults in materials and images that do not matter here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/result.hpp"

namespace surefoot {

enum class GltfUse : std::uint8_t { kAnimation, kLevel, kMesh };

struct GltfBuffer {
  std::optional<std::string> uri;  // none for a GLB's own
  std::size_t size = 0;
};

struct GltfOutline {
  std::string json;  // only the members that the use reads, each of the right type, less buffers
  std::vector<GltfBuffer> buffers;
};

Result<GltfOutline> outline_gltf(std::string_view json, const std::string& file, GltfUse use,
                                 Warnings& warnings);

}  // namespace surefoot
