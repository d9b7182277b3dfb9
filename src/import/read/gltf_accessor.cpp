#include "import/read/gltf_accessor.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <span>

#include "import/read/bytes.hpp"
#include "import/read/limits.hpp"

namespace surefoot {
namespace {

// A run of elements in a buffer view.
struct Layout {
  int view = 0;
  std::size_t offset = 0;
  std::size_t count = 0;
  std::size_t width = 1;
  int component_type = 0;
  bool normalised = false;
};

// 0 for a type that glTF does not have.
std::size_t component_size(int type) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return 1;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return 2;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return 4;
    default:
      return 0;
  }
}

template <typename Integer>
float from_integer(std::uint32_t bits, bool normalised) {
  const auto value = static_cast<float>(static_cast<Integer>(bits));
  const auto most = static_cast<float>(std::numeric_limits<Integer>::max());
  return normalised ? std::max(value / most, -1.0F) : value;
}

float decode(std::uint32_t bits, const Layout& layout) {
  switch (layout.component_type) {
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return std::bit_cast<float>(bits);
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return from_integer<std::int8_t>(bits, layout.normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return from_integer<std::uint8_t>(bits, layout.normalised);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return from_integer<std::int16_t>(bits, layout.normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return from_integer<std::uint16_t>(bits, layout.normalised);
    default:
      return from_integer<std::uint32_t>(bits, layout.normalised);
  }
}

Result<std::string_view> bytes_of_view(const GltfDocument& document, int index,
                                       const std::string& place) {
  if (!has_index(document.model.bufferViews, index)) {
    return dangling(document, place, "bufferViews", index);
  }

  const tinygltf::BufferView& view = document.model.bufferViews[index];
  if (!has_index(document.buffers, view.buffer)) {
    return dangling(document, fmt::format("bufferViews[{}]", index), "buffers", view.buffer);
  }
  const std::string_view buffer = document.buffers[view.buffer];
  if (view.byteOffset + view.byteLength > buffer.size()) {
    return malformed(document, fmt::format("bufferViews[{}]", index),
                     fmt::format("runs past the end of its buffer of {} bytes", buffer.size()));
  }
  return buffer.substr(view.byteOffset, view.byteLength);
}

Result<std::vector<float>> read_run(const GltfDocument& document, const Layout& layout,
                                    const std::string& place) {
  const Result<std::string_view> bytes = bytes_of_view(document, layout.view, place);
  if (!bytes) {
    return error_of(bytes);
  }
  const std::size_t size = component_size(layout.component_type);
  if (size == 0) {
    return malformed(document, place, fmt::format("{} is no componentType", layout.component_type));
  }

  const std::size_t packed = size * layout.width;
  const std::size_t declared = document.model.bufferViews[layout.view].byteStride;
  const std::size_t stride = declared == 0 ? packed : declared;
  if (stride < packed) {
    return malformed(document, place, "its elements are wider than its view's byteStride");
  }
  if (layout.count > 0 && layout.offset + (layout.count - 1) * stride + packed > bytes->size()) {
    return malformed(document, place,
                     fmt::format("runs past the end of bufferViews[{}]", layout.view));
  }

  std::vector<float> numbers(layout.count * layout.width);
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    const std::size_t start = layout.offset + at / layout.width * stride + at % layout.width * size;
    numbers[at] = decode(little_endian(bytes->substr(start, size)), layout);
    if (!is_usable(numbers[at])) {
      return malformed(document, place,
                       fmt::format("element {} is not a finite number within {:g}",
                                   at / layout.width, kMaxMagnitude));
    }
  }
  return numbers;
}

Result<void> apply_sparse(const GltfDocument& document, const tinygltf::Accessor& accessor,
                          const Layout& dense, const std::string& place, std::span<float> numbers) {
  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  if (count > dense.count) {
    return malformed(document, place, "replaces more elements than its accessor has");
  }

  const auto indices =
      read_run(document,
               {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                count, 1, sparse.indices.componentType},
               place + ".indices");
  const auto values =
      read_run(document,
               {sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset), count,
                dense.width, dense.component_type, dense.normalised},
               place + ".values");
  if (!indices || !values) {
    return error_of(indices ? values : indices);
  }

  for (std::size_t at = 0; at < count; ++at) {
    const float index = (*indices)[at];
    if (index < 0 || static_cast<std::size_t>(index) >= dense.count) {
      return malformed(document, place,
                       fmt::format("replaces element {} of only {}", index, dense.count));
    }
    std::copy_n(&(*values)[at * dense.width], dense.width,
                &numbers[static_cast<std::size_t>(index) * dense.width]);
  }
  return {};
}

}  // namespace

Result<std::vector<float>> read_accessor(const GltfDocument& document, int index, std::size_t width,
                                         const std::string& place) {
  if (!has_index(document.model.accessors, index)) {
    return dangling(document, place, "accessors", index);
  }

  const tinygltf::Accessor& accessor = document.model.accessors[index];
  const int type = width == 1   ? TINYGLTF_TYPE_SCALAR
                   : width == 3 ? TINYGLTF_TYPE_VEC3
                   : width == 4 ? TINYGLTF_TYPE_VEC4
                                : TINYGLTF_TYPE_MAT4;
  if (accessor.type != type) {
    return malformed(document, place,
                     fmt::format("accessors[{}] must have {} numbers an element", index, width));
  }

  const std::string own_place = fmt::format("accessors[{}]", index);
  const Layout layout{accessor.bufferView,    accessor.byteOffset, accessor.count, width,
                      accessor.componentType, accessor.normalized};
  Result<std::vector<float>> numbers = accessor.bufferView < 0
                                           ? std::vector<float>(accessor.count * width)
                                           : read_run(document, layout, own_place);
  if (numbers && accessor.sparse.isSparse) {
    const auto applied = apply_sparse(document, accessor, layout, own_place + ".sparse", *numbers);
    if (!applied) {
      return error_of(applied);
    }
  }
  return numbers;
}

std::size_t element_count(const GltfDocument& document, int index) {
  return has_index(document.model.accessors, index) ? document.model.accessors[index].count : 0;
}

}  // namespace surefoot
