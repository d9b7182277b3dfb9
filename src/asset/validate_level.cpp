#include "surefoot/level.hpp"

#include "math/quantise.hpp"

namespace surefoot {
namespace {

// Beyond this a float cannot tell where on a turning platform a rider stands.
constexpr float kLargestPlatform = 250;
constexpr float kShortestRound = 0.1F;
constexpr float kLongestStop = 86'400;
constexpr float kMostRadians = 100;
// Each peer sets memory aside for the moves of each.
constexpr int kMaxHostedPlatforms = 1024;

// False for a NaN.
bool is_between(float value, float least, float most) {
  return value >= least && value <= most;
}

const char* path_problem(const Platform& platform) {
  if (platform.path.empty()) {
    return "a platform has no path; give it at least one stop";
  }

  float round = 0;
  for (const Waypoint& stop : platform.path) {
    if (!is_in_world(stop.placement.position) ||
        !is_between(stop.placement.yaw, -kMostRadians, kMostRadians)) {
      return "a platform's stop must be within the world's limit, with a yaw within 100 radians";
    }
    if (!is_between(stop.pause, 0, kLongestStop) || !is_between(stop.travel, 0, kLongestStop)) {
      return "a platform's pause and travel must be from 0 to 86400 seconds";
    }
    round += stop.pause + stop.travel;
  }
  if (platform.path.size() > 1 && round < kShortestRound) {
    return "a platform's path must take at least 0.1 seconds; give its stops a travel";
  }
  return nullptr;
}

const char* platform_problem(const Platform& platform) {
  if (platform.triangles.empty()) {
    return "a platform has no triangles";
  }
  for (const Triangle& triangle : platform.triangles) {
    for (const Position& corner : triangle) {
      if (!is_in_world(corner) || length(corner - Position{}) > kLargestPlatform) {
        return "a platform's triangles must be within 250 metres of its own origin";
      }
    }
  }

  if (!is_between(platform.spin, -kMostRadians, kMostRadians)) {
    return "a platform's spin must be within 100 radians a second";
  }
  if (!is_between(platform.host_reach, 0, kWorldLimitMetres)) {
    return "a platform's host_reach must be from 0 to 100000 metres";
  }
  if (platform.host_reach > 0 && (platform.path.size() > 1 || platform.spin != 0)) {
    return "a platform with a host_reach must have one stop and no spin";
  }
  return path_problem(platform);
}

}  // namespace

const char* find_problem(const LevelGeometry& level) {
  for (const Triangle& triangle : level.triangles) {
    if (!std::all_of(triangle.begin(), triangle.end(), is_in_world)) {
      return "a triangle lies beyond the world's limit";
    }
  }
  if (level.groups.size() > level.triangles.size()) {
    return "there are groups for more triangles than the level has";
  }

  int hosted = 0;
  for (const Platform& platform : level.platforms) {
    if (const char* problem = platform_problem(platform)) {
      return problem;
    }
    hosted += platform.host_reach > 0 ? 1 : 0;
  }
  if (level.platforms.size() >= kEveryPlatform || hosted > kMaxHostedPlatforms) {
    return "a level may have 65534 platforms, and 1024 of them may have a host_reach";
  }
  return nullptr;
}

}  // namespace surefoot
