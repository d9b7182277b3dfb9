// A character that fights, and a server whose input packets are made by hand.
#pragma once

#include <map>

#include "lab/mannequin/mannequin.hpp"
#include "math/quantise.hpp"
#include "math/random.hpp"
#include "math/rotation.hpp"
#include "net/input_packet.hpp"
#include "support/characters.hpp"
#include "surefoot/server.hpp"

namespace surefoot::test {

inline constexpr std::uint16_t kPunch = 1;
inline constexpr std::uint16_t kFire = 2;
inline constexpr std::uint16_t kGuard = 4;
inline constexpr std::uint16_t kDodge = 8;

// Its trunk is 0.2 m in radius. Its punch takes in all whose trunks are within 1 m, from 0.2 s on,
// and does 10 damage.
inline const CharacterPtr& brawler() {
  static const CharacterPtr character = [] {
    Warnings warnings;
    return bake_character(R"toml(
version = 1
rig.root = "root"
inputs.buttons = ["punch", "fire", "guard", "dodge"]
values.health = { start = 100, shared = true, range = [-30000, 100] }
combat.health = "health"
clips.idle = { file = "mannequin", take = "idle", loop = true }
clips.swing = { file = "mannequin", take = "attack", root = "none" }
states.move = { play = "idle", drive = "input", top_speed = 4, acceleration = 40 }
states.punch = { play = "swing" }
states.fire = { play = "swing", events = { fire = "entry" } }
states.guard = { play = "idle", guard = 90 }
states.dodge = { play = "idle", invulnerable = true }
states.hurt = { play = "idle" }
hitboxes.head = { joints = "head", radius = 0.12 }
hitboxes.trunk = { joints = ["pelvis", "chest"], radius = 0.2 }
transitions = [{ from = "*", to = "hurt", when = "struck" },
               { from = "hurt", to = "move", when = "not stunned" },
               { from = "move", to = "punch", when = "pressed(punch)" },
               { from = "move", to = "fire", when = "pressed(fire)" },
               { from = "move", to = "guard", when = "guard" },
               { from = "move", to = "dodge", when = "dodge" },
               { from = ["guard", "dodge"], to = "move", when = "not guard and not dodge" },
               { from = ["punch", "fire"], to = "move", when = "progress > 0.4" }]

[attacks.punch]
state = "punch"
active = [0.2, 0.3]
joints = "pelvis"
radius = 1
damage = 10
stun = 0.2
hit_stop = 0.05
knockback = [0, 0, 2]
)toml",
                          "brawler.toml", with_mannequin({}), warnings)
        .value()
        .character;
  }();
  return character;
}

inline MatchSettings brawl_settings(int characters, const MatchRules* game = nullptr) {
  return {{brawler()}, &flat_world(), 60, characters, nullptr, true, game};
}

// Makes for the origin, give or take, and acts on the beat, so that many act at once. It depends
// on nothing but its arguments.
inline Input brawl_input(int player, const State& state) {
  constexpr std::uint32_t kBeatTicks = 20;
  constexpr std::array<std::uint16_t, 6> kButtons{kPunch, kPunch, kPunch, kFire, kGuard, 0};
  Random random(static_cast<std::uint64_t>(player), state.tick.value / kBeatTicks);
  const float astray = random.between(-1, 1);
  const std::uint16_t button = kButtons[random.below(kButtons.size())];
  return {.stick_forward = kFullStick,
          .look = angle_from_radians(heading(Position{} - state.position) + astray),
          .buttons = state.tick.value % kBeatTicks < kBeatTicks / 2 ? button : std::uint16_t{0}};
}

// Claims nobody by name, and to have seen everybody this many ticks before the input's.
inline Claims lagging(int ticks) {
  return {ticks * kPartsPerTick, static_cast<std::uint16_t>(ticks - 1)};
}

class HandFedServer {
 public:
  explicit HandFedServer(const ServerSettings& settings)
      : server(settings), match_(settings.match) {}

  CharacterId join(Position position, Angle yaw = 0) {
    const CharacterId id = server.spawn(0, position, yaw).value();
    clients_[id.slot] = server.connect().value();
    server.possess(clients_[id.slot], id);
    return id;
  }

  // For the next tick. Returns whether the server took the packet.
  bool send(CharacterId character, const Input& input, const Claims& claims) {
    std::array<std::byte, kMaxPacketBytes> packet{};
    const std::size_t size = write_input_packet(packet, {Acks(match_), 0, 1, server.now() + 1, 0},
                                                {&input, 1}, {&claims, 1});
    return server.receive(clients_.at(character.slot), {packet.data(), size});
  }

  Server server;

 private:
  MatchSettings match_;
  std::map<std::uint16_t, ClientId> clients_;
};

}  // namespace surefoot::test
