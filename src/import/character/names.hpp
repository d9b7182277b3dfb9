#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot::character_file {

using Names = std::vector<std::string_view>;

// The `name` of each item, which must outlive the result.
template <typename Items>
Names names_of(const Items& items) {
  Names names;
  for (const auto& item : items) {
    names.emplace_back(item.name);
  }
  return names;
}

std::optional<std::size_t> index_of(std::string_view name, const Names& names);

// "a", "b" or "c". A long list is cut short.
std::string listed(const Names& names);

// The mend for a name that is not among `known`: the nearest if one is near, or else a list.
std::string suggestion(std::string_view name, const Names& known);

}  // namespace surefoot::character_file
