#include "support/match.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>

#include "math/vector.hpp"
#include "support/characters.hpp"

namespace surefoot::test {
namespace {

constexpr std::string_view kRunner = R"toml(
start = "idle"
inputs.buttons = ["roll", "cancel", "dash"]
parameters.pace = { follows = "move * 4", range = [0, 4], half_life = 0.08 }
blends.gait = { by = ["pace"], points = [{ play = "idle", at = [0] }, { play = "run", at = [4] }] }

transitions = [
  { from = ["idle", "move"], to = "roll", when = "pressed(roll)", blend = 0.15 },
  { from = ["idle", "move"], to = "dash", when = "pressed(dash)", blend = 0.1 },
  { from = "roll", to = "move", when = "finished or pressed(cancel)", blend = 0.3 },
  { from = "dash", to = "move", when = "finished", blend = 0.2 },
  { from = "idle", to = "move", when = "move > 0.1", blend = 0.2 },
  { from = "move", to = "idle", when = "move < 0.05 and speed < 0.1", blend = 0.25 },
]

[clips]
idle = { file = "takes", take = "idle", loop = true }
run = { file = "takes", take = "run", loop = true }
roll = { file = "takes", take = "roll" }
dash = { file = "takes", take = "dash" }

[states]
idle = { play = "idle", face = "look", turn_rate = 360 }
move = { play = "gait", face = "move", turn_rate = 540 }
roll = { play = "roll" }
dash = { play = "dash" }
)toml";

constexpr std::string_view kWalker = R"toml(
start = "walk"
clips.walk = { file = "takes", take = "walk", loop = true }
states.walk = { play = "walk", face = "look", turn_rate = 180 }
)toml";

using Buffer = std::array<std::byte, kMaxPacketBytes>;

// The earliest time at which the player's clock reads `reading`, in spite of rounding.
double when_reads(const Player& player, double reading) {
  double time = (reading - player.origin) / player.speed;
  for (double nudge = 1e-12; player.origin + player.speed * time < reading; nudge *= 2) {
    time += nudge;
  }
  return time;
}

}  // namespace

const CharacterPtr& runner() {
  static const CharacterPtr character = bake_takes(
      kRunner, {straight_take("idle", 1, {}, 0.1F), straight_take("run", 0.75F, {0, 0, 3}),
                straight_take("roll", 0.8F, {0, 0, 3}, 1), straight_take("dash", 0.5F, {0, 0, 6})});
  return character;
}

const CharacterPtr& walker() {
  static const CharacterPtr character = bake_takes(kWalker, {straight_take("walk", 1, {0, 0, 1})});
  return character;
}

ServerSettings server_settings(int tick_rate) {
  return {.match = {{runner(), walker()}, &flat_world(), tick_rate, 4}, .max_clients = 4};
}

NetworkProfile network(std::string_view name) {
  return network_profile(name).value();
}

Input busy(const State& state) {
  const auto at = static_cast<float>(state.clock % 100'000);
  const std::uint32_t beat = state.clock % 331;
  const int buttons = (beat == 40 || beat == 120 ? kRoll : 0) | (beat == 135 ? kCancel : 0) |
                      (beat == 230 ? kDash : 0);
  return {static_cast<std::int8_t>(100 * sine(at * 0.037F)),
          static_cast<std::int8_t>(120 * cosine(at * 0.023F)),
          angle_from_radians(2 * sine(at * 0.011F)), static_cast<std::uint16_t>(buttons)};
}

Input forwards(const State& /*state*/) {
  return {.stick_forward = kFullStick};
}

const Replica* Player::replica(CharacterId character) const {
  for (const Replica& known : client.replicas()) {
    if (known.id == character) {
      return &known;
    }
  }
  return nullptr;
}

const State& Player::predicted() const {
  return *replica(client.owned().value())->newest;
}

Match::Match(const ServerSettings& settings)
    : server(settings),
      settings_(settings),
      records_(static_cast<std::size_t>(settings.match.max_characters)) {}

Player& Match::add_spectator(const NetworkProfile& profile, const Stepper* stepper) {
  const std::uint64_t seed = players_.size();
  players_.push_back({server.connect().value(),
                      Client({.match = settings_.match, .stepper = stepper}),
                      Link(profile, Random(seed, 0)), Link(profile, Random(seed, 1))});
  return players_.back();
}

Player& Match::add_player(const NetworkProfile& profile, Script script, std::size_t kind) {
  Player& player = add_spectator(profile);
  player.script = std::move(script);
  server.possess(player.id, spawn(kind));
  return player;
}

CharacterId Match::spawn(std::size_t kind) {
  const CharacterId id = server.spawn(kind, {}).value();
  records_[id.slot] = {id};
  return id;
}

const State* Match::truth(CharacterId character, Tick tick) const {
  const Record& record = records_[character.slot];
  const std::optional<State>& state = record.states[tick];
  return record.id == character && state && state->tick == tick ? &*state : nullptr;
}

const State& Match::state_of(const Player& player) const {
  return *server.state(player.client.owned().value());
}

double Match::next_event() const {
  double next = next_tick_;
  for (const Player& player : players_) {
    const double due = when_reads(player, player.client.next_due());
    next = std::min(next, std::max(std::min(due, player.down.next_arrival()), player.frozen_until));
  }
  return std::max(next, time_);
}

void Match::run(double seconds) {
  // More than any true chain of events at one instant.
  constexpr int kLivelock = 100;

  const double end = time_ + seconds;
  int repeats = 0;
  for (double next = next_event(); next < end; next = next_event()) {
    repeats = next == time_ ? repeats + 1 : 0;
    if (repeats > kLivelock) {
      throw std::runtime_error("a client says that it is due, and then does nothing");
    }

    time_ = next;
    if (time_ >= next_tick_) {
      serve();
    }
    for (Player& player : players_) {
      if (time_ >= player.frozen_until) {
        play(player);
      }
    }
  }
  time_ = end;
}

bool Match::run_until(const std::function<bool()>& done) {
  const int rate = settings_.match.tick_rate;
  for (int ticks = 0; ticks < 10 * rate && !done(); ++ticks) {
    run(next_tick_ + 0.5 / rate - time_);
  }
  return done();
}

void Match::serve() {
  for (Player& player : players_) {
    while (const std::optional<Packet> packet = player.up.receive(time_)) {
      server.receive(player.id, *packet);
    }
  }

  server.tick();
  next_tick_ += 1.0 / settings_.match.tick_rate;
  for (Record& record : records_) {
    if (const State* state = server.state(record.id)) {
      record.states[state->tick] = *state;
    }
  }

  Buffer buffer;
  for (Player& player : players_) {
    while (const std::size_t size = server.write(player.id, buffer)) {
      if (on_snapshot) {
        on_snapshot(player, {buffer.data(), size});
      }
      if (time_ >= player.cut_until) {
        player.down.send({buffer.data(), size}, time_);
      }
    }
  }
}

void Match::play(Player& player) {
  const double now = time_of(player);
  while (const std::optional<Packet> packet = player.down.receive(time_)) {
    if (const auto correction = player.client.receive(*packet, now).correction) {
      player.corrections.push_back(*correction);
    }
    check_states(player);
  }

  while (player.client.tick_due(now)) {
    player.client.tick(player.script(player.predicted()));
  }

  Buffer buffer;
  if (const std::size_t size = player.client.write(buffer, now)) {
    ++player.packets_sent;
    if (on_input) {
      on_input(player, {buffer.data(), size});
    }
    if (time_ >= player.cut_until) {
      player.up.send({buffer.data(), size}, time_);
    }
  }
}

void Match::check_states(Player& player) const {
  for (const Replica& replica : player.client.replicas()) {
    if (!replica.predicted && records_[replica.id.slot].id == replica.id) {
      const State* sent = truth(replica.id, replica.newest->tick);
      ++player.states_checked;
      player.states_wrong += sent != nullptr && *sent == *replica.newest ? 0 : 1;
    }
  }
}

}  // namespace surefoot::test
