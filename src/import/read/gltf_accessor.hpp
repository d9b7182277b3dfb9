#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "import/read/gltf_document.hpp"

namespace surefoot {

// The numbers of an accessor whose elements have `width` each, with strides, sparse values and
// normalising applied. `place` is the JSON path that names it.
//
// A float holds any index that a level may use. The caller bounds the accessor's count first: one
// with no buffer view takes no room in the file.
Result<std::vector<float>> read_accessor(const GltfDocument& document, int index, std::size_t width,
                                         const std::string& place);

// 0 if there is no such accessor, which reading it then reports.
std::size_t element_count(const GltfDocument& document, int index);

}  // namespace surefoot
