// What each stage of one step put out, exactly. The caller of the step owns it.
#pragma once

#include <array>
#include <cstdint>

#include "asset/graph.hpp"
#include "surefoot/state.hpp"

namespace surefoot {

inline constexpr std::uint16_t kNoTransition = 0xFFFF;

// What the tick consumed.
struct InputTrace {
  Input input;
  Effects effects;
};

struct MachineTrace {
  std::uint16_t transition = kNoTransition;  // its index in the character
  std::uint8_t state = 0;
  std::uint32_t entered = 0;

  // What a transition set up. All are 0 on a tick that takes none.
  Phase entry_phase = 0;
  std::array<std::int16_t, 2> carry{};
  std::int16_t vertical_speed = 0;

  // As the stage left them in the state.
  Target goal;
  std::array<std::uint8_t, kMaxLayers> layer_states{};
  std::array<std::uint32_t, kMaxLayers> layer_entered{};
  std::array<Press, kRememberedPresses> presses{};
  Values values{};
};

struct PlayedClip {
  std::uint16_t clip = 0;  // its index in the character
  float weight = 0;
};

struct BlendTrace {
  std::array<std::int16_t, kMaxParameters> parameters{};
  Phase phase = 0;

  std::uint8_t clip_count = 0;
  std::array<PlayedClip, kMaxBlendedClips> clips{};  // in the character's order; then zeros

  std::uint16_t record_count = 0;
  std::array<TransitionRecord, kMaxTransitionRecords> records{};
};

// In world space. The mover ignores it in the air.
struct RootTrace {
  Vec3 velocity;  // m/s
  // Over the tick, as the mover got it. The product that gives `velocity` can round a bit away.
  Vec3 travel;
  Angle yaw = 0;
};

// Before rounding. The rounded result is the state that the step returns.
struct MoveTrace {
  Vec3 displacement;
  Vec3 velocity;
  float blocked = 0;
  bool grounded = false;
};

struct StepTrace {
  InputTrace input;
  MachineTrace machine;
  BlendTrace blend;
  RootTrace root;
  MoveTrace move;
};

}  // namespace surefoot
