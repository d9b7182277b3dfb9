#include "import/read/gltf_outline.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <nlohmann/json.hpp>
#include <span>

#include "import/read/limits.hpp"
#include "import/read/text.hpp"

namespace surefoot {
namespace {

using Json = nlohmann::json;

enum class Kind : std::uint8_t { kWhole, kNumber, kText, kFlag, kObject };
enum class Need : std::uint8_t { kOptional, kRequired };

constexpr int kOne = -1;
constexpr int kList = 0;

// One member of an object, as the specification types it.
struct Member {
  const char* name = "";
  Kind kind = Kind::kWhole;
  Need need = Need::kOptional;
  int count = kOne;  // or kList, or the list's exact length
  std::span<const Member> members;
};

constexpr Member whole(const char* name, Need need = Need::kOptional) {
  return {name, Kind::kWhole, need};
}

constexpr Member list(const char* name, Kind kind, int count = kList) {
  return {name, kind, Need::kOptional, count};
}

constexpr Member object(const char* name, std::span<const Member> members,
                        Need need = Need::kRequired) {
  return {name, Kind::kObject, need, kOne, members};
}

constexpr Member objects(const char* name, std::span<const Member> members,
                         Need need = Need::kOptional) {
  return {name, Kind::kObject, need, kList, members};
}

constexpr Need kRequired = Need::kRequired;
constexpr Member kName{"name", Kind::kText};

constexpr std::array kAsset{Member{"version", Kind::kText, kRequired}};
constexpr std::array kHeader{object("asset", kAsset), list("extensionsUsed", Kind::kText),
                             list("extensionsRequired", Kind::kText)};

constexpr std::array kBuffer{Member{"uri", Kind::kText}, whole("byteLength", kRequired)};
constexpr std::array kView{whole("buffer", kRequired), whole("byteOffset"),
                           whole("byteLength", kRequired), whole("byteStride")};
constexpr std::array kSparseIndices{whole("bufferView", kRequired), whole("byteOffset"),
                                    whole("componentType", kRequired)};
constexpr std::array kSparseValues{whole("bufferView", kRequired), whole("byteOffset")};
constexpr std::array kSparse{whole("count", kRequired), object("indices", kSparseIndices),
                             object("values", kSparseValues)};
constexpr std::array kAccessor{whole("bufferView"),
                               whole("byteOffset"),
                               whole("componentType", kRequired),
                               whole("count", kRequired),
                               Member{"type", Kind::kText, kRequired},
                               Member{"normalized", Kind::kFlag},
                               object("sparse", kSparse, Need::kOptional)};
constexpr std::array kNode{kName,
                           whole("mesh"),
                           whole("camera"),
                           whole("skin"),
                           list("children", Kind::kWhole),
                           list("matrix", Kind::kNumber, 16),
                           list("translation", Kind::kNumber, 3),
                           list("rotation", Kind::kNumber, 4),
                           list("scale", Kind::kNumber, 3)};
constexpr std::array kCommon{objects("buffers", kBuffer), objects("bufferViews", kView),
                             objects("accessors", kAccessor), objects("nodes", kNode)};

constexpr std::array kTarget{whole("node"), Member{"path", Kind::kText, kRequired}};
constexpr std::array kChannel{whole("sampler", kRequired), object("target", kTarget)};
constexpr std::array kSampler{whole("input", kRequired), whole("output", kRequired),
                              Member{"interpolation", Kind::kText}};
constexpr std::array kAnimation{kName, objects("channels", kChannel, kRequired),
                                objects("samplers", kSampler, kRequired)};
constexpr std::array kSkin{Member{"joints", Kind::kWhole, kRequired, kList}};
constexpr std::array kForAnimation{objects("animations", kAnimation), objects("skins", kSkin)};

constexpr std::array kAttributes{whole("POSITION")};
constexpr std::array kPrimitive{object("attributes", kAttributes), whole("indices"), whole("mode")};
constexpr std::array kMesh{objects("primitives", kPrimitive, kRequired)};
constexpr std::array kScene{list("nodes", Kind::kWhole)};
constexpr std::array kForLevel{objects("meshes", kMesh), objects("scenes", kScene), whole("scene")};

constexpr std::array kSkinAttributes{whole("POSITION"), whole("JOINTS_0"), whole("WEIGHTS_0"),
                                     whole("JOINTS_1"), whole("WEIGHTS_1")};
constexpr std::array kSkinPrimitive{object("attributes", kSkinAttributes), whole("indices"),
                                    whole("mode"), whole("material")};
constexpr std::array kSkinnedMesh{objects("primitives", kSkinPrimitive, kRequired)};
constexpr std::array kBoundSkin{kSkin[0], whole("inverseBindMatrices")};
constexpr std::array kShading{list("baseColorFactor", Kind::kNumber, 4)};
constexpr std::array kMaterial{object("pbrMetallicRoughness", kShading, Need::kOptional)};
constexpr std::array kForMesh{objects("meshes", kSkinnedMesh), objects("skins", kBoundSkin),
                              objects("materials", kMaterial), objects("scenes", kScene),
                              whole("scene")};

std::span<const Member> members_for(GltfUse use) {
  if (use == GltfUse::kAnimation) {
    return kForAnimation;
  }
  return use == GltfUse::kLevel ? std::span<const Member>(kForLevel) : kForMesh;
}

// Errors from here down start with the rest of a JSON path, which each caller adds its part to.
Result<void> copy_members(Json& from, std::span<const Member> members, Json& to);

Result<Json> checked_value(Json& value, const Member& member) {
  const double number =
      value.is_number() ? value.get<double>() : std::numeric_limits<double>::quiet_NaN();
  switch (member.kind) {
    case Kind::kWhole:
      if (number >= 0 && is_usable(number) && number == static_cast<int>(number)) {
        return Json(static_cast<unsigned>(number));
      }
      return fail(": must be a whole number from 0 to {:g}", kMaxMagnitude);
    case Kind::kNumber:
      return is_usable(number) ? Result<Json>(Json(number))
                               : fail(": must be a number within {:g}", kMaxMagnitude);
    case Kind::kText:
      return value.is_string() ? Result<Json>(std::move(value)) : fail(": must be a string");
    case Kind::kFlag:
      return value.is_boolean() ? Result<Json>(value) : fail(": must be true or false");
    case Kind::kObject:
      break;
  }

  Json kept = Json::object();
  const Result<void> copied = copy_members(value, member.members, kept);
  return copied ? Result<Json>(std::move(kept)) : error_of(copied);
}

Result<Json> checked_list(Json& values, const Member& member) {
  if (!values.is_array()) {
    return fail(": must be an array");
  }
  if (member.count != kList && values.size() != static_cast<std::size_t>(member.count)) {
    return fail(": has {} values and must have {}", values.size(), member.count);
  }

  Json kept = Json::array();
  for (Json& value : values) {
    Result<Json> checked = checked_value(value, member);
    if (!checked) {
      return fail("[{}]{}", kept.size(), checked.error());
    }
    kept.push_back(std::move(*checked));
  }
  return kept;
}

Result<void> copy_members(Json& from, std::span<const Member> members, Json& to) {
  if (!from.is_object()) {
    return fail(": must be an object");
  }

  for (const Member& member : members) {
    const auto found = from.find(member.name);
    if (found == from.end() || found->is_null()) {
      if (member.need == Need::kRequired) {
        return fail(".{}: is missing", member.name);
      }
      continue;
    }

    Result<Json> checked =
        member.count == kOne ? checked_value(*found, member) : checked_list(*found, member);
    if (!checked) {
      return fail(".{}{}", member.name, checked.error());
    }
    to[member.name] = std::move(*checked);
  }
  return {};
}

Result<void> copy_section(Json& root, std::span<const Member> members, Json& kept,
                          const std::string& file) {
  const Result<void> copied = copy_members(root, members, kept);
  if (!copied) {
    return fail("{}: {}; mend it, or export the file again as glTF 2.0", file,
                copied.error().substr(1));
  }
  return {};
}

Result<void> check_json_limits(std::string_view text, const std::string& file) {
  std::size_t line = 1;
  std::size_t depth = 0;
  std::size_t values = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    line += letter == '\n' ? 1 : 0;
    if (in_string) {
      in_string = letter != '"';
      at += letter == '\\' ? 1 : 0;
      continue;
    }

    const bool opens = letter == '[' || letter == '{';
    in_string = letter == '"';
    values += opens || letter == ',' ? 1 : 0;
    depth += opens ? 1 : 0;
    depth -= (letter == ']' || letter == '}') && depth > 0 ? 1 : 0;
    if (depth > kMaxJsonDepth) {
      return fail("{}:{}: the JSON nests deeper than the limit of {}; export it without extras",
                  file, line, kMaxJsonDepth);
    }
    if (values > kMaxJsonValues) {
      return fail("{}:{}: the JSON has more values than the limit of {}; split the file", file,
                  line, kMaxJsonValues);
    }
  }
  return {};
}

// The library's message, less its code and its quote of the input, which may be megabytes long.
std::string cause_of(const Json::exception& problem) {
  std::string_view cause = problem.what();
  const std::size_t dash = cause.find(" - ");
  cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find(' ') + 1);
  return std::string(
      cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '"))));
}

Result<Json> parse_json(std::string_view text, const std::string& file) {
  if (const Result<void> fits = check_json_limits(text, file); !fits) {
    return error_of(fits);
  }

  try {
    Json root = Json::parse(text);
    if (!root.is_object()) {
      return fail("{}:1: the JSON is not an object; export the file again as glTF 2.0", file);
    }
    return root;
  } catch (const Json::parse_error& problem) {
    const std::string_view before = text.substr(0, std::max<std::size_t>(problem.byte, 1) - 1);
    const auto line = 1 + std::count(before.begin(), before.end(), '\n');
    if (before.size() == text.size()) {
      return fail("{}:{}: the JSON is cut short; copy or export the file again", file, line);
    }
    return fail("{}:{}: is not valid JSON at column {} ({}); mend it, or export the file again",
                file, line, before.size() - before.rfind('\n'), cause_of(problem));
  } catch (const Json::exception& problem) {
    return fail("{}: is not valid JSON ({}); export the file again", file, cause_of(problem));
  }
}

// Whether the use reads the file right while knowing nothing of the extension.
bool can_ignore(std::string_view extension, GltfUse use) {
  constexpr std::array<std::string_view, 6> kHarmless{"KHR_materials_", "KHR_texture_",
                                                      "EXT_texture_",   "KHR_lights_",
                                                      "KHR_techniques", "KHR_mesh_quantization"};
  const bool meshes_only =
      extension == "KHR_draco_mesh_compression" || extension == "EXT_mesh_gpu_instancing";
  return (meshes_only && use == GltfUse::kAnimation) ||
         std::any_of(kHarmless.begin(), kHarmless.end(),
                     [&](std::string_view start) { return extension.starts_with(start); });
}

Result<void> check_header(Json& header, const std::string& file, GltfUse use, Warnings& warnings) {
  const auto version = header["asset"]["version"].get<std::string>();
  if (version != "2" && !version.starts_with("2.")) {
    return fail("{}: asset.version: glTF {} is not supported; export it as glTF 2.0", file,
                excerpt(version));
  }

  for (const Json& extension : header["extensionsRequired"]) {
    if (!can_ignore(extension.get<std::string>(), use)) {
      return fail(
          "{}: extensionsRequired: {} is not supported; export the file without it (for Draco "
          "and meshopt, turn compression off)",
          file, excerpt(extension.get<std::string>()));
    }
  }

  const Json& used = header["extensionsUsed"];
  if (use == GltfUse::kLevel &&
      std::find(used.begin(), used.end(), "EXT_mesh_gpu_instancing") != used.end()) {
    warnings.push_back(file +
                       ": extensionsUsed: copies made by EXT_mesh_gpu_instancing are left out; "
                       "export the level without GPU instances");
  }
  return {};
}

}  // namespace

Result<GltfOutline> outline_gltf(std::string_view json, const std::string& file, GltfUse use,
                                 Warnings& warnings) {
  Result<Json> root = parse_json(json, file);
  if (!root) {
    return error_of(root);
  }

  Json kept = Json::object();
  const Result<void> checked =
      copy_section(*root, kHeader, kept, file)
          .and_then([&] { return check_header(kept, file, use, warnings); })
          .and_then([&] { return copy_section(*root, kCommon, kept, file); })
          .and_then([&] { return copy_section(*root, members_for(use), kept, file); });
  if (!checked) {
    return error_of(checked);
  }

  GltfOutline outline;
  for (Json& buffer : kept["buffers"]) {
    outline.buffers.push_back({.size = buffer["byteLength"].get<std::size_t>()});
    if (buffer.contains("uri")) {
      outline.buffers.back().uri = std::move(buffer["uri"].get_ref<std::string&>());
    }
  }
  kept.erase("buffers");
  outline.json = kept.dump();
  return outline;
}

}  // namespace surefoot
