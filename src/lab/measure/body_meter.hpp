// Measures a body from what is drawn and from the level alone. It knows nothing of locks or IK.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "asset/character.hpp"
#include "lab/measure/tally.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

// In metres, seconds and radians.
struct BodyMeasures {
  Tally slide;  // for each plant, the length of the point's path along the surface
  std::uint64_t marked_frames = 0;
  std::uint64_t planted_frames = 0;
  Tally penetration;  // of each heel and ball on each frame, marked or not
  Tally marked_penetration;

  // Sampled at 60 Hz.
  Tally ankle_acceleration;
  Tally knee_acceleration;
  Tally pelvis_acceleration;

  float bone_stretch = 0;   // the most that a thigh's or a shin's length changed
  float backward_bend = 0;  // the most that a knee bent past straight

  double planted_share() const {
    return marked_frames > 0
               ? static_cast<double>(planted_frames) / static_cast<double>(marked_frames)
               : 0;
  }
};

struct BodyFrame {
  double time = 0;
  Position position;
  float yaw = 0;
  std::span<const Transform> joints;
  std::uint8_t marks = 0;
  WorldQuery world;  // when the platforms are shown
};

// Follows one character on one peer.
class BodyMeter {
 public:
  // All three must outlive it.
  BodyMeter(const Character& character, const World& world, BodyMeasures& measures)
      : character_(&character), world_(&world), measures_(&measures) {}

  void add(const BodyFrame& frame);

  // Ends the plants that are under way, as at a teleport or the end of the match.
  void cut();

 private:
  // Both ankles, both knees and the pelvis.
  static constexpr std::size_t kTracked = 5;
  using Tracked = std::array<Vec3, kTracked>;

  struct Plant {
    Vec3 point;
    float slide = 0;
  };

  void add_contact(std::size_t index, Vec3 point, bool marked, Position root,
                   const WorldQuery& query);
  void add_legs(std::span<const Transform> joints);
  void add_motion(double time, const Tracked& points);
  void end_plant(std::size_t index);

  const Character* character_;
  const World* world_;
  BodyMeasures* measures_;

  // Points are kept in metres from the last frame's root.
  std::optional<Position> root_;
  TickTime world_time_;
  std::array<std::optional<Plant>, kContactPoints> plants_;
  std::array<std::optional<float>, 2 * kLegCount> bone_lengths_;

  double last_time_ = 0;
  Tracked last_points_;
  double next_sample_time_ = 0;
  std::array<Tracked, 2> samples_;
  int sample_count_ = 0;
};

}  // namespace surefoot
