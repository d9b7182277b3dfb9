// How a character meets others: its weight, where it can be hit, and its attacks.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "surefoot/world.hpp"

namespace surefoot {

inline constexpr std::size_t kMaxHitboxes = 64;
inline constexpr std::size_t kMaxAttacks = 1024;

// All within `radius` of the segment between two points, each fixed to a joint.
struct JointCapsule {
  std::array<JointIndex, 2> joints{};
  std::array<Vec3, 2> offsets{};  // in each joint's space
  float radius = 0;

  static auto members(auto& self) { return std::tie(self.joints, self.offsets, self.radius); }
};

struct Hitbox {
  std::string name;
  JointCapsule shape;
  float damage_scale = 1;

  static auto members(auto& self) { return std::tie(self.name, self.shape, self.damage_scale); }
};

// What an attack does to its victim.
struct Impact {
  Vec3 knockback;  // m/s, in the attacker's frame
  float stun = 0;  // seconds
  std::int16_t damage = 0;

  static auto members(auto& self) { return std::tie(self.knockback, self.stun, self.damage); }
};

// A paired action: an attack that lands puts its victim in a state, and in line with the attacker.
struct Hold {
  std::string state;  // of the victim, who may be of another kind
  Vec3 offset;        // of the victim's root, in the attacker's frame
  float yaw = 0;      // of the victim, from the attacker's

  static auto members(auto& self) { return std::tie(self.state, self.offset, self.yaw); }
};

// It hits each victim at most once in a pass of its state's motion.
struct Attack {
  std::string name;
  std::uint8_t state = 0;
  // The active part of the pass, from 0 to 1.
  float begin = 0;
  float end = 0;

  JointCapsule volume;
  // If not 0, it is no volume but a ray of this many metres along the look, from Combat::eye.
  float range = 0;

  Impact on_hit;
  Impact on_guard;
  bool unblockable = false;
  float hit_stop = 0;  // seconds for which both freeze
  std::optional<Hold> hold;

  static auto members(auto& self) {
    return std::tie(self.name, self.state, self.begin, self.end, self.volume, self.range,
                    self.on_hit, self.on_guard, self.unblockable, self.hit_stop, self.hold);
  }
};

// Of a state.
struct Defence {
  float guard = 0;  // radians to each side of its facing from which attacks are blocked
  // The part of the pass in which attacks go through it.
  std::array<float, 2> invulnerable{};
  bool solid = true;  // it blocks others, and they block it

  static auto members(auto& self) { return std::tie(self.guard, self.invulnerable, self.solid); }
};

struct Combat {
  float mass = 80;  // kg; of two that press together, the lighter gives way more
  Groups groups = 1;
  Groups blocked_by = kAllGroups;
  // Allies are characters of the same team, other than team 0.
  bool blocked_by_allies = true;
  bool hits_allies = false;

  std::optional<std::uint8_t> health;  // the value that damage is taken from
  float eye = 1.6F;                    // metres above the capsule's bottom
  // No hitbox or attack volume is ever further than this from the capsule's middle.
  float reach = 0;

  std::vector<Hitbox> hitboxes;
  std::vector<Attack> attacks;
  std::vector<Defence> defences;  // by state; empty if none has any

  static auto members(auto& self) {
    return std::tie(self.mass, self.groups, self.blocked_by, self.blocked_by_allies,
                    self.hits_allies, self.health, self.eye, self.reach, self.hitboxes,
                    self.attacks, self.defences);
  }
};

}  // namespace surefoot
