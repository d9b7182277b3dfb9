#include "import/read/bvh.hpp"

#include <filesystem>
#include <span>

#include "import/read/bvh_hierarchy.hpp"
#include "import/read/limits.hpp"
#include "import/read/text.hpp"

namespace surefoot {
namespace {

// Faster than any capture system. It keeps the key rate finite.
constexpr double kLeastFrameSeconds = 1e-5;

struct MotionHeader {
  std::size_t frames = 0;
  std::string frames_place;
  double frame_seconds = 0;
};

// The columns of a frame that drive one track, in the file's order.
struct TrackColumns {
  JointIndex joint = 0;
  Track::Target target = Track::Target::kRotation;
  std::vector<std::size_t> columns;
};

Result<MotionHeader> parse_header(Scanner& scanner) {
  if (!scanner.take("Frames")) {
    return bvh_expected(scanner, "Frames:");
  }
  scanner.take(":");
  const std::string_view count_word = scanner.word();
  const std::int64_t count = parse_integer(count_word).value_or(-1);
  if (count < 0) {
    return fail("{}: {} is not a count of frames; give a whole number", scanner.place(),
                excerpt(count_word));
  }
  MotionHeader header{static_cast<std::size_t>(count), scanner.place()};

  if (!scanner.take("FrameTime") && !(scanner.take("Frame") && scanner.take("Time"))) {
    return bvh_expected(scanner, "Frame Time:");
  }
  scanner.take(":");
  const Result<double> seconds = scanner.number(scanner.word());
  if (!seconds) {
    return error_of(seconds);
  }
  header.frame_seconds = *seconds;

  // Exporters of a single pose may leave the time at zero.
  if (*seconds == 0 && count <= 1) {
    header.frame_seconds = 1 / static_cast<double>(SourceClip().key_rate);
  } else if (*seconds < kLeastFrameSeconds) {
    return fail("{}: a Frame Time of {} is too short; give the seconds a frame, such as 0.033333",
                scanner.place(), *seconds);
  }
  return header;
}

std::vector<TrackColumns> group_into_tracks(std::span<const BvhChannel> channels) {
  std::vector<TrackColumns> tracks;
  for (std::size_t column = 0; column < channels.size(); ++column) {
    const BvhChannel& channel = channels[column];
    auto track = tracks.rbegin();
    while (track != tracks.rend() && track->joint == channel.joint &&
           track->target != channel.target) {
      ++track;
    }

    if (track != tracks.rend() && track->joint == channel.joint) {
      track->columns.push_back(column);
    } else {
      tracks.push_back({channel.joint, channel.target, {column}});
    }
  }
  return tracks;
}

// Reads the numbers of one frame, which ends where a line does but may be wrapped over several.
// Returns how many lines it took: none at the end of the file.
Result<std::size_t> parse_frame(Scanner& scanner, std::span<float> frame) {
  std::size_t lines = 0;
  std::size_t count = 0;
  std::size_t first_line = 0;
  std::size_t first_count = 0;

  while (lines == 0 || count < frame.size()) {
    std::string_view word = scanner.any_word();
    if (word.empty()) {
      break;
    }
    for (; !word.empty(); word = scanner.word()) {
      const Result<double> number = scanner.number(word);
      if (!number) {
        return error_of(number);
      }
      if (count < frame.size()) {
        frame[count] = static_cast<float>(*number);
      }
      ++count;
    }

    if (++lines == 1) {
      first_line = scanner.line();
      first_count = count;
    }
  }

  if (lines > 0 && count != frame.size()) {
    return fail("{}:{}: this frame has {} numbers, but the joints have {} channels; {}",
                scanner.file(), first_line, first_count, frame.size(),
                count < frame.size() ? "the file is cut short, so copy or export it again"
                                     : "mend the line, or export the file again");
  }
  return lines;
}

void append_key(Track& track, const TrackColumns& driven, const BvhHierarchy& hierarchy,
                std::span<const float> frame) {
  if (track.target == Track::Target::kRotation) {
    constexpr std::array<Vec3, 3> kAxes{kLeft, kUp, kForward};
    Quat rotation;
    for (const std::size_t column : driven.columns) {
      const Vec3 axis = kAxes[hierarchy.channels[column].axis];
      rotation = rotation * rotation_about(axis, frame[column] * kDegree);
    }
    track.values.insert(track.values.end(), {rotation.x, rotation.y, rotation.z, rotation.w});
    return;
  }

  // A channel replaces the rest value on its axis, and does not add to it.
  const SourceTransform& rest = hierarchy.joints[track.joint].rest;
  const Vec3 start = track.target == Track::Target::kScale ? rest.scale : rest.translation;
  std::array<float, 3> value{start.x, start.y, start.z};
  for (const std::size_t column : driven.columns) {
    value[hierarchy.channels[column].axis] = frame[column];
  }
  track.values.insert(track.values.end(), value.begin(), value.end());
}

Result<void> check_length(const std::string& place, std::size_t frames, double frame_seconds,
                          std::size_t tracks) {
  if (frames > kMaxFileKeys / tracks) {
    return fail("{}: {} frames of {} tracks pass the limit of {} keys; split the take", place,
                frames, tracks, kMaxFileKeys);
  }
  if ((static_cast<double>(frames) - 1) * frame_seconds > kMaxTakeSeconds) {
    return fail("{}: {} frames of {} s pass the limit of {} s; check Frame Time, or split the take",
                place, frames, frame_seconds, kMaxTakeSeconds);
  }
  return {};
}

// Whole frames are kept whatever the header counts: exporters are often one out.
Result<void> check_count(const MotionHeader& header, std::size_t frames, bool wrapped,
                         Warnings& warnings) {
  if (frames == header.frames) {
    return {};
  }

  const std::string cause = fmt::format("{}: Frames says {}, but the file holds {}",
                                        header.frames_place, header.frames, frames);
  if (frames == 0) {
    return fail("{}; it is cut short, so copy or export it again", cause);
  }
  if (wrapped) {
    return fail("{}, with fewer numbers a line than the joints have channels; export it again",
                cause);
  }
  warnings.push_back(cause + ", which are used; mend the count, or copy the file again if cut");
  return {};
}

Result<SourceClip> parse_frames(Scanner& scanner, const BvhHierarchy& hierarchy,
                                const MotionHeader& header, Warnings& warnings) {
  const std::vector<TrackColumns> driven = group_into_tracks(hierarchy.channels);
  Result<void> fits =
      check_length(header.frames_place, header.frames, header.frame_seconds, driven.size());

  SourceClip clip;
  clip.key_rate = static_cast<float>(1 / header.frame_seconds);
  for (const TrackColumns& columns : driven) {
    clip.tracks.push_back({.joint = columns.joint, .target = columns.target});
  }

  std::vector<float> frame(hierarchy.channels.size());
  bool wrapped = false;
  for (std::size_t frames = 0; fits; ++frames) {
    const Result<std::size_t> lines = parse_frame(scanner, frame);
    if (!lines) {
      return error_of(lines);
    }
    if (*lines == 0) {
      return check_count(header, frames, wrapped, warnings).map([&] { return std::move(clip); });
    }
    wrapped = wrapped || *lines > 1;

    clip.seconds = static_cast<float>(static_cast<double>(frames) * header.frame_seconds);
    for (std::size_t track = 0; track < driven.size(); ++track) {
      clip.tracks[track].times.push_back(clip.seconds);
      append_key(clip.tracks[track], driven[track], hierarchy, frame);
    }
    fits = check_length(header.frames_place, frames + 1, header.frame_seconds, driven.size());
  }
  return error_of(fits);
}

}  // namespace

Result<Source> parse_bvh(std::string_view text, const std::string& file, Warnings& warnings) {
  Scanner scanner(text, file);
  Result<BvhHierarchy> hierarchy = parse_bvh_hierarchy(scanner);
  if (!hierarchy) {
    return error_of(hierarchy);
  }
  if (hierarchy->channels.empty()) {
    return fail("{}: no joint has CHANNELS, so nothing can move; export the file again",
                scanner.place());
  }

  const Result<MotionHeader> header = parse_header(scanner);
  if (!header) {
    return error_of(header);
  }
  Result<SourceClip> clip = parse_frames(scanner, *hierarchy, *header, warnings);
  if (!clip) {
    return error_of(clip);
  }

  Source source{.file = file, .joints = std::move(hierarchy->joints)};
  if (!clip->tracks.front().times.empty()) {
    clip->name = std::filesystem::path(file).stem().string();
    source.clips.push_back(std::move(*clip));
  }
  return source;
}

}  // namespace surefoot
