// A server and its clients over simulated links, driven from event to event.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "lab/link.hpp"
#include "match/ring.hpp"
#include "surefoot/client.hpp"
#include "surefoot/server.hpp"

namespace surefoot::test {

// Runs at 4 m/s. Button 0 is a 3 m roll of 0.8 s, button 1 cancels it, and button 2 is a dash of
// 6 m at 12 m/s.
const CharacterPtr& runner();
// Has other states and no buttons, and walks at 1 m/s.
const CharacterPtr& walker();

inline constexpr std::uint16_t kRoll = 1;
inline constexpr std::uint16_t kCancel = 2;
inline constexpr std::uint16_t kDash = 4;

// Of a runner (kind 0) and a walker (kind 1) on flat ground.
ServerSettings server_settings(int tick_rate = 60);
NetworkProfile network(std::string_view name);

// The input for the step that follows a state.
using Script = std::function<Input(const State&)>;
// Stick and look change on every tick, with a button now and then. It depends only on
// State::clock, so any tick number plays the same.
Input busy(const State& state);
Input forwards(const State& state);

struct Player {
  ClientId id;
  Client client;
  Link up;
  Link down;
  Script script = busy;

  // Its clock reads `origin + speed * time`.
  double origin = 0;
  double speed = 1;
  double frozen_until = 0;
  // Packets that are sent before this time are lost.
  double cut_until = 0;

  std::vector<Correction> corrections;
  // Of the newest states that it decoded, against the server's.
  std::uint64_t states_checked = 0;
  std::uint64_t states_wrong = 0;
  std::uint64_t packets_sent = 0;

  const Replica* replica(CharacterId character) const;
  // The newest state of its own character.
  const State& predicted() const;
};

class Match {
 public:
  explicit Match(const ServerSettings& settings);

  Player& add_spectator(const NetworkProfile& profile, const Stepper* stepper = nullptr);
  // With a new character.
  Player& add_player(const NetworkProfile& profile, Script script = busy, std::size_t kind = 0);
  CharacterId spawn(std::size_t kind = 0);

  void run(double seconds);
  // Runs a tick at a time. False if `done` has not held within ten seconds.
  bool run_until(const std::function<bool()>& done);
  // The server runs no tick for this long, and does not make up for it.
  void stall_server(double seconds) { next_tick_ += seconds; }

  double time() const { return time_; }
  double time_of(const Player& player) const { return player.origin + player.speed * time_; }
  // What the server held for one of the character's last 1,024 ticks, or null.
  const State* truth(CharacterId character, Tick tick) const;
  // The server's state of the player's character.
  const State& state_of(const Player& player) const;

  Server server;
  // Called with each packet as it is sent.
  std::function<void(const Player&, std::span<const std::byte>)> on_snapshot;
  std::function<void(const Player&, std::span<const std::byte>)> on_input;

 private:
  struct Record {
    CharacterId id;
    Ring<std::optional<State>> states{1024};
  };

  double next_event() const;
  void serve();
  void play(Player& player);
  void check_states(Player& player) const;

  ServerSettings settings_;
  std::deque<Player> players_;
  std::vector<Record> records_;  // by slot
  double time_ = 0;
  double next_tick_ = 0;
};

}  // namespace surefoot::test
