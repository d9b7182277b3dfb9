#include <algorithm>
#include <optional>

#include "import/read/gltf.hpp"
#include "import/read/gltf_accessor.hpp"
#include "import/read/gltf_joints.hpp"
#include "import/read/limits.hpp"
#include "import/read/names.hpp"
#include "import/read/text.hpp"

namespace surefoot {
namespace {

// Keys closer than this make a cut, and say nothing of the rate.
constexpr float kLeastKeySeconds = 1e-4F;

// None for morph weights, and for whatever an extension animates.
std::optional<Track::Target> target_named(std::string_view path) {
  if (path == "translation") {
    return Track::Target::kTranslation;
  }
  if (path == "rotation") {
    return Track::Target::kRotation;
  }
  return path == "scale" ? std::optional(Track::Target::kScale) : std::nullopt;
}

std::optional<Track::Interpolation> interpolation_named(std::string_view name) {
  if (name == "STEP") {
    return Track::Interpolation::kStep;
  }
  if (name == "CUBICSPLINE") {
    return Track::Interpolation::kCubicSpline;
  }
  return name == "LINEAR" ? std::optional(Track::Interpolation::kLinear) : std::nullopt;
}

// Many channels may share one large accessor, so the file's size does not bound its keys.
Result<void> check_key_count(const GltfDocument& document) {
  std::size_t keys = 0;
  for (const tinygltf::Animation& animation : document.model.animations) {
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
      if (target_named(channel.target_path) && has_index(animation.samplers, channel.sampler)) {
        const tinygltf::AnimationSampler& sampler = animation.samplers[channel.sampler];
        keys += std::max(element_count(document, sampler.input),
                         element_count(document, sampler.output));
      }
    }
  }

  if (keys > kMaxFileKeys) {
    return fail("{}: animations: there are {} keys, past the limit of {}; split the file",
                document.file, keys, kMaxFileKeys);
  }
  return {};
}

Result<Track> read_track(const GltfDocument& document, const tinygltf::AnimationSampler& sampler,
                         Track::Target target, const std::string& place) {
  const auto interpolation = interpolation_named(sampler.interpolation);
  if (!interpolation) {
    return malformed(document, place + ".interpolation",
                     excerpt(sampler.interpolation) + " is not STEP, LINEAR or CUBICSPLINE");
  }

  const std::size_t width = target == Track::Target::kRotation ? 4 : 3;
  auto times = read_accessor(document, sampler.input, 1, place + ".input");
  auto values = read_accessor(document, sampler.output, width, place + ".output");
  if (!times || !values) {
    return error_of(times ? values : times);
  }

  if (times->empty() || !std::is_sorted(times->begin(), times->end())) {
    return malformed(document, place + ".input", "must hold one or more times, in rising order");
  }
  const std::size_t parts = *interpolation == Track::Interpolation::kCubicSpline ? 3 : 1;
  if (values->size() != times->size() * parts * width) {
    return malformed(document, place + ".output",
                     fmt::format("has {} values, where {} {} keys need {}", values->size() / width,
                                 times->size(), sampler.interpolation, times->size() * parts));
  }
  return Track{0, target, *interpolation, std::move(*times), std::move(*values)};
}

// A clip starts at time zero, or at its first key if an exporter has put that earlier.
void find_timing(SourceClip& clip) {
  float start = 0;
  for (const Track& track : clip.tracks) {
    start = std::min(start, track.times.front());
  }

  const Track* densest = nullptr;
  for (Track& track : clip.tracks) {
    for (float& time : track.times) {
      time -= start;
    }
    clip.seconds = std::max(clip.seconds, track.times.back());
    if (densest == nullptr || track.times.size() > densest->times.size()) {
      densest = &track;
    }
  }

  if (densest != nullptr && densest->times.back() - densest->times.front() > kLeastKeySeconds) {
    clip.key_rate = static_cast<float>(densest->times.size() - 1) /
                    (densest->times.back() - densest->times.front());
  }
}

Result<SourceClip> read_clip(const GltfDocument& document, std::size_t index,
                             const std::vector<JointIndex>& joint_of_node) {
  const tinygltf::Animation& animation = document.model.animations[index];
  const std::string place = fmt::format("animations[{}]", index);

  SourceClip clip;
  for (const tinygltf::AnimationChannel& channel : animation.channels) {
    const std::optional<Track::Target> target = target_named(channel.target_path);
    if (!target) {
      continue;
    }
    if (!has_index(joint_of_node, channel.target_node)) {
      return dangling(document, place + ".channels", "nodes", channel.target_node);
    }
    if (!has_index(animation.samplers, channel.sampler)) {
      return dangling(document, place + ".channels", "samplers", channel.sampler);
    }

    Result<Track> track = read_track(document, animation.samplers[channel.sampler], *target,
                                     fmt::format("{}.samplers[{}]", place, channel.sampler));
    if (!track) {
      return error_of(track);
    }
    track->joint = joint_of_node[channel.target_node];
    clip.tracks.push_back(std::move(*track));
  }

  find_timing(clip);
  if (clip.seconds > kMaxTakeSeconds) {
    return fail("{}: {}: lasts {} s, past the limit of {} s; split it, or export times in seconds",
                document.file, place, clip.seconds, kMaxTakeSeconds);
  }
  return clip;
}

}  // namespace

Result<Source> parse_gltf_animation(std::string bytes, const std::filesystem::path& file,
                                    Warnings& warnings) {
  const auto document = open_gltf(std::move(bytes), file, GltfUse::kAnimation, warnings);
  if (!document) {
    return error_of(document);
  }
  auto joints =
      check_key_count(*document).and_then([&] { return read_gltf_joints(*document, warnings); });
  if (!joints) {
    return error_of(joints);
  }

  std::vector<std::string> names;
  for (const tinygltf::Animation& animation : document->model.animations) {
    names.push_back(animation.name);
  }
  make_names_unique(names, "animation");

  Source source{.file = document->file, .joints = std::move(joints->joints), .metres_per_unit = 1};
  for (std::size_t index = 0; index < names.size(); ++index) {
    Result<SourceClip> clip = read_clip(*document, index, joints->of_node);
    if (!clip) {
      return error_of(clip);
    }
    clip->name = std::move(names[index]);
    source.clips.push_back(std::move(*clip));
  }
  return source;
}

}  // namespace surefoot
