// Characters that meet. A player is blocked by, and hits, the others where that player saw them:
// each input says what was on the screen, and the server looks that up in its own history.
#pragma once

#include <cstdint>
#include <string_view>

#include "surefoot/events.hpp"

namespace surefoot {

// Which instant of another character a player has on the screen. View::sightings gives them.
struct Sighting {
  CharacterId character;
  TickTime time;  // in that character's own ticks
  // The states that it is drawn from. If they are one, it is stepped on from there to `time`.
  Tick from;
  Tick to;
};

struct Hit {
  CharacterId attacker;
  CharacterId victim;
  Tick tick;  // the attacker's own
  // With the attacker, the attack and the victim, it names the hit on every peer.
  std::uint32_t swing = 0;
  std::uint16_t attack = 0;  // its index in the attacker's character file
  std::uint16_t hitbox = 0;  // its index in the victim's
  bool guarded = false;
  EventStatus status = EventStatus::kConfirmed;
  Position point;  // where the attacker saw it land
};

struct Ray {
  Position origin;
  Vec3 direction;    // of any length but 0
  float range = 0;   // metres
  float radius = 0;  // with more than 0, it is the path of a sphere
};

struct RayHit {
  CharacterId character;
  std::uint16_t hitbox = 0;
  float distance = 0;
  Position point;
};

// What a game does to a character. It counts as `struck` if it damages or stuns, unless `guarded`.
struct Harm {
  std::int16_t damage = 0;  // less than 0 heals
  float stun = 0;           // seconds
  float hit_stop = 0;       // seconds
  Vec3 knockback;           // m/s, in world space
  bool guarded = false;
};

// Empty if there is no such one.
std::string_view attack_name(const Character& character, std::uint16_t attack);
std::string_view hitbox_name(const Character& character, std::uint16_t hitbox);

}  // namespace surefoot
