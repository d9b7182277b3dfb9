#include "surefoot/server.hpp"

#include <cassert>
#include <vector>

#include "evidence/pose_evidence.hpp"
#include "evidence/rewind_evidence.hpp"
#include "match/referee.hpp"
#include "math/quantise.hpp"
#include "net/actor.hpp"
#include "net/event_queue.hpp"
#include "net/inbox.hpp"
#include "net/input_packet.hpp"
#include "net/snapshot_writer.hpp"
#include "step/input.hpp"

namespace surefoot {
namespace {

// Bounds a tick's cost, and still clears the default wait budget within five ticks at 60 Hz.
constexpr int kMaxStepsPerTick = 8;
// An event this old is forgotten, long before its tick could pass for a future one.
constexpr int kEventLifetimeTicks = 1 << 24;

// A client's slot.
struct Peer {
  explicit Peer(const MatchSettings& match) : inputs(match), snapshots(match) {}

  bool alive = false;
  std::uint16_t generation = 0;
  std::optional<std::uint16_t> actor;
  std::uint8_t possession = 0;
  std::uint32_t known_hits = 0;

  InputQueue inputs;
  ArrivalLog arrivals;
  SnapshotWriter snapshots;
};

// The live item that `id` names, or null.
template <class Items, class Id>
auto* find(Items& items, Id id) {
  const bool live =
      id.slot < items.size() && items[id.slot].alive && items[id.slot].generation == id.generation;
  return live ? &items[id.slot] : nullptr;
}

template <class Item>
std::optional<std::uint16_t> free_slot(const std::vector<Item>& items) {
  for (std::size_t slot = 0; slot < items.size(); ++slot) {
    if (!items[slot].alive) {
      return static_cast<std::uint16_t>(slot);
    }
  }
  return std::nullopt;
}

Position held_within_world(Position position) {
  return {within_world(position.x), within_world(position.y), within_world(position.z)};
}

void note_event(std::optional<Tick>& event, bool happened, Tick tick) {
  if (happened) {
    event = tick;
  } else if (event && tick - *event > kEventLifetimeTicks) {
    event.reset();
  }
}

}  // namespace

struct Server::Match final : RewindWitness {
  explicit Match(const ServerSettings& given)
      : settings(given),
        world(*given.match.world, kept_moves(given.match)),
        actors(static_cast<std::size_t>(given.match.max_characters), Actor(given.match)),
        peers(static_cast<std::size_t>(given.max_clients), Peer(given.match)),
        received_inputs(static_cast<std::size_t>(max_lead_ticks(given.match))),
        received_claims(given.match.meet ? received_inputs.size() : 0),
        events(given.match.max_characters),
        hit_log(given.match),
        wait_ticks(given.late_input == LateInput::kWait ? ticks_in(given.wait_budget, given.match)
                                                        : 0),
        now(given.start_tick) {
    settings.match.world = &world.current();
    if (given.match.meet) {
      const Leniency leniency{ticks_in(given.max_rewind, given.match),
                              ticks_in(given.max_trade, given.match)};
      referee.emplace(settings.match, leniency, given.stepper,
                      given.recorder != nullptr ? this : nullptr);
    }
  }

  Scene scene() const { return {settings.match, actors, now, elapsed, &world.log()}; }

  StepContext context(const Actor& actor) const {
    return {*settings.match.characters[actor.kind], *settings.match.world, settings.match.tick_rate,
            settings.match.rules};
  }

  template <typename Body>
  void record(const Body& body) const {
    if (settings.recorder != nullptr) {
      settings.recorder->record({static_cast<double>(elapsed) / settings.match.tick_rate, body});
    }
  }

  Subject subject(const Actor& actor) const {
    return {{static_cast<std::uint16_t>(&actor - actors.data()), actor.generation}, actor.kind};
  }

  void rewound(Party looker, Tick tick, const Seen& seen,
               std::span<const Transform> joints) override {
    record(rewind_event(looker, tick, seen, joints));
  }

  void record_life(const Actor& actor, LifeChange change) const {
    record(LifeEvent{subject(actor), change, actor.owner.value_or(0), actor.state});
  }

  void release(Peer& peer) {
    if (peer.actor) {
      record_life(actors[*peer.actor], LifeChange::kReleased);
      actors[*peer.actor].owner.reset();
      peer.actor.reset();
    }
  }

  void step(Actor& actor, const Input& input, StepKind kind, const Claims* claims = nullptr) {
    const Stepper& stepper = settings.stepper != nullptr ? *settings.stepper : built_in;
    StepEvent event{subject(actor), kind, actor.state};
    const std::uint16_t slot = event.subject.id.slot;
    Effects effects = actor.effects;
    const Surprise surprise =
        referee ? referee->prepare(slot, actor.state, claims, effects) : Surprise{};
    event.after = stepper.advance(context(actor), actor.state, input, effects, event.trace);
    record(event);
    if (referee) {
      referee->judge(slot, actor.state, event.after);
    }
    events.add_between(context(actor), event.subject.id, actor.state, event.after);
    counters.events_dropped = events.dropped();
    actor.state = event.after;
    actor.last_input = input;

    note_event(actor.last_effect, actor.effects != Effects{}, actor.state.tick);
    note_event(actor.last_substitution, kind == StepKind::kSubstituted, actor.state.tick);
    note_event(actor.last_hit, surprise.hit, actor.state.tick);
    note_event(actor.last_contact, surprise.contact, actor.state.tick);
    actor.effects = {};
  }

  // Returns false if the character is to wait.
  bool step_owned(Actor& actor, InputQueue& inputs) {
    if (const std::optional<Input> input = inputs.next()) {
      step(actor, *input, StepKind::kAuthoritative, &inputs.next_claims());
    } else if (now - actor.state.tick > wait_ticks) {
      const bool repeats = settings.late_input == LateInput::kRepeat;
      step(actor, repeats ? actor.last_input : released(actor.last_input), StepKind::kSubstituted);
      ++counters.inputs_substituted;
    } else {
      return false;
    }
    inputs.pop();
    return true;
  }

  void advance(Actor& actor) {
    for (int steps = 0; steps < kMaxStepsPerTick && actor.state.tick < now; ++steps) {
      if (!actor.owner) {
        step(actor, released(actor.last_input), StepKind::kUnowned);
      } else if (!step_owned(actor, peers[*actor.owner].inputs)) {
        if (steps == 0) {
          ++counters.ticks_waited;
          record(WaitEvent{subject(actor), actor.state.tick + 1, now});
        }
        return;
      }

      // Catching up through a wind-up would let a player who holds packets back hide it.
      if (referee && ticks_to_attack(context(actor), actor.state).value_or(0) > 0) {
        return;
      }
    }
  }

  void settle_hits() {
    for (const Actor& actor : actors) {
      if (actor.alive) {
        referee->note(subject(actor).id.slot, actor.state);
      }
    }

    hits = referee->settle();
    for (const Hit& hit : hits) {
      hit_log.add(hit);
      record(HitEvent{hit});
    }
    counters.skeletons_built = referee->skeletons_built();
  }

  std::optional<HitNews> hit_news(const Peer& peer) const {
    if (peer.known_hits == hit_log.newest()) {
      return std::nullopt;
    }
    const Actor* actor = peer.actor ? &actors[*peer.actor] : nullptr;
    return actor != nullptr
               ? hit_log.news_for(peer.known_hits, subject(*actor).id, actor->state.position)
               : hit_log.news_for(peer.known_hits, std::nullopt, {});
  }

  // Spreads snapshots as evenly as ticks allow, starting with the first tick.
  bool is_snapshot_tick() const {
    const int rate = settings.snapshot_rate;
    return rate == 0 || (elapsed - 1) * rate % settings.match.tick_rate < rate;
  }

  // Fills in `event` if it takes the packet.
  bool receive(Peer& peer, std::span<const std::byte> packet, PacketEvent& event) {
    InputHeader header{Acks(settings.match)};
    const auto inputs = read_input_packet(packet, header, received_inputs, received_claims);
    if (!inputs || !peer.snapshots.is_plausible(header.acks)) {
      return false;
    }
    if (!inputs->empty() && header.newest - now > max_lead_ticks(settings.match)) {
      return false;
    }

    event.fate = PacketFate::kReceived;
    event.sequence = header.sequence;
    event.tick = header.newest;
    event.inputs = static_cast<std::uint16_t>(inputs->size());

    peer.arrivals.add(header.sequence, now + 1);
    peer.snapshots.acknowledge(header.acks);
    if (header.known_hits &&
        *header.known_hits - peer.known_hits <= hit_log.newest() - peer.known_hits) {
      peer.known_hits = *header.known_hits;
    }
    if (peer.actor && header.possession == peer.possession) {
      peer.inputs.add(header.newest, *inputs, received_claims);
    }
    return true;
  }

  std::optional<Ownership> ownership(const Peer& peer) const {
    if (!peer.actor || actors[*peer.actor].changed > elapsed) {
      return std::nullopt;
    }
    const Actor& actor = actors[*peer.actor];
    return Ownership{*peer.actor,       peer.possession,         peer.inputs.complete_through(),
                     actor.last_effect, actor.last_substitution, actor.last_hit,
                     actor.last_contact};
  }

  ServerSettings settings;
  MovedWorld world;
  Stepper built_in;
  std::vector<Actor> actors;
  std::vector<Peer> peers;
  std::vector<Input> received_inputs;  // scratch for one packet
  std::vector<Claims> received_claims;
  EventQueue events;  // of the last tick
  std::span<const Hit> hits;
  HitLog hit_log;
  std::optional<Referee> referee;  // where characters meet
  int wait_ticks;

  Tick now;
  Elapsed elapsed = 0;
  ServerCounters counters;
};

Server::Server(const ServerSettings& settings) {
  assert(find_problem(settings) == nullptr);
  match_ = std::make_unique<Match>(settings);
}

Server::~Server() = default;
Server::Server(Server&& other) noexcept = default;
Server& Server::operator=(Server&& other) noexcept = default;

std::optional<CharacterId> Server::spawn(std::size_t kind, Position position, Angle yaw,
                                         std::uint8_t team) {
  const std::optional<std::uint16_t> slot = free_slot(match_->actors);
  if (!slot || kind >= match_->settings.match.characters.size()) {
    return std::nullopt;
  }

  Actor& actor = match_->actors[*slot];
  actor.alive = true;
  actor.kind = static_cast<std::uint16_t>(kind);
  actor.changed = match_->elapsed + 1;
  actor.state = spawn_state(match_->context(actor), match_->now, held_within_world(position), yaw);
  actor.state.team = team;
  actor.last_input = actor.state.input;
  actor.effects = {};
  actor.last_effect.reset();
  actor.last_substitution.reset();
  actor.last_hit.reset();
  actor.last_contact.reset();
  if (match_->referee) {
    match_->referee->enter(match_->subject(actor), actor.state);
  }
  match_->record_life(actor, LifeChange::kSpawned);
  return CharacterId{*slot, actor.generation};
}

bool Server::despawn(CharacterId character) {
  Actor* actor = find(match_->actors, character);
  if (actor == nullptr) {
    return false;
  }

  if (actor->owner) {
    match_->release(match_->peers[*actor->owner]);
  }
  match_->record_life(*actor, LifeChange::kDespawned);
  if (match_->referee) {
    match_->referee->leave(character.slot);
  }
  actor->alive = false;
  actor->changed = match_->elapsed + 1;
  ++actor->generation;
  return true;
}

std::optional<ClientId> Server::connect() {
  const std::optional<std::uint16_t> slot = free_slot(match_->peers);
  if (!slot) {
    return std::nullopt;
  }

  Peer& peer = match_->peers[*slot];
  peer.alive = true;
  peer.possession = 0;
  peer.known_hits = match_->hit_log.newest();
  peer.arrivals = {};
  peer.snapshots.reset(match_->scene());
  return ClientId{*slot, peer.generation};
}

bool Server::disconnect(ClientId client) {
  Peer* peer = find(match_->peers, client);
  if (peer == nullptr) {
    return false;
  }

  match_->release(*peer);
  peer->alive = false;
  ++peer->generation;
  return true;
}

bool Server::possess(ClientId client, CharacterId character) {
  Peer* peer = find(match_->peers, client);
  Actor* actor = find(match_->actors, character);
  if (peer == nullptr || actor == nullptr) {
    return false;
  }
  if (actor->owner) {
    return *actor->owner == client.slot;
  }

  match_->release(*peer);
  peer->actor = character.slot;
  ++peer->possession;
  peer->inputs.reset(actor->state.tick);

  // The new owner assumes released inputs up to its first own one.
  actor->owner = client.slot;
  actor->last_input = released(actor->last_input);
  actor->last_substitution.reset();
  match_->record_life(*actor, LifeChange::kPossessed);
  return true;
}

bool Server::knock_back(CharacterId character, Vec3 metres_per_second) {
  Actor* actor = find(match_->actors, character);
  if (actor == nullptr) {
    return false;
  }

  const Velocity more = velocity_from_metres(metres_per_second);
  Velocity& total = actor->effects.knockback;
  total = {saturate_to_16_bits(total.x + more.x), saturate_to_16_bits(total.y + more.y),
           saturate_to_16_bits(total.z + more.z)};
  return true;
}

bool Server::teleport(CharacterId character, Position destination, Angle yaw) {
  Actor* actor = find(match_->actors, character);
  if (actor == nullptr) {
    return false;
  }

  actor->effects.teleport = 1;
  actor->effects.destination = held_within_world(destination);
  actor->effects.destination_yaw = yaw;
  return true;
}

bool Server::move_platform(PlatformId platform, const PlatformMove& move) {
  const auto given = give_move(match_->world, match_->settings.match, match_->now, platform, move);
  if (given) {
    match_->record(MoveEvent{*given});
  }
  return given.has_value();
}

bool Server::receive(ClientId client, std::span<const std::byte> packet) {
  Peer* peer = find(match_->peers, client);
  if (peer == nullptr) {
    return false;
  }

  PacketEvent event{.fate = PacketFate::kMalformed,
                    .client = client.slot,
                    .bytes = static_cast<std::uint32_t>(packet.size())};
  const bool accepted = match_->receive(*peer, packet, event);
  match_->record(event);
  ++(accepted ? match_->counters.packets_received : match_->counters.packets_malformed);
  return accepted;
}

void Server::tick() {
  Match& match = *match_;
  match.now = match.now + 1;
  ++match.elapsed;
  match.events.clear();

  const bool snapshot = match.is_snapshot_tick();
  for (Actor& actor : match.actors) {
    if (!actor.alive) {
      continue;
    }
    match.advance(actor);
    if (snapshot) {
      actor.sent[match.now] = actor.state;
      match.record(EncodedEvent{match.subject(actor), match.now, actor.state});
    }
  }
  if (match.referee) {
    match.settle_hits();
  }
  for (Peer& peer : match.peers) {
    peer.snapshots.set_due(snapshot);
  }
}

std::span<const GameEvent> Server::events() const {
  return match_->events.events();
}

std::span<const Hit> Server::hits() const {
  return match_->hits;
}

std::optional<RayHit> Server::cast_ray(CharacterId shooter, Tick tick, const Ray& ray) {
  if (find(match_->actors, shooter) == nullptr || !match_->referee) {
    return std::nullopt;
  }
  const std::optional<RayHit> hit = match_->referee->cast(shooter.slot, tick, ray);
  match_->counters.skeletons_built = match_->referee->skeletons_built();
  return hit;
}

std::size_t Server::write(ClientId client, std::span<std::byte, kMaxPacketBytes> packet) {
  Peer* peer = find(match_->peers, client);
  if (peer == nullptr || !peer->snapshots.due()) {
    return 0;
  }

  const std::uint32_t sequence = peer->snapshots.next_sequence();
  const std::size_t size = peer->snapshots.write(packet, match_->scene(), peer->arrivals.echo(),
                                                 match_->ownership(*peer), match_->hit_news(*peer));
  match_->record(PacketEvent{PacketFate::kSent, client.slot, sequence,
                             static_cast<std::uint32_t>(size), match_->now});
  return size;
}

bool Server::record_pose(CharacterId character, std::span<const Transform> joints) {
  const Actor* actor = find(match_->actors, character);
  if (actor != nullptr && match_->settings.recorder != nullptr) {
    match_->record(PoseEvent{match_->subject(*actor), actor->state, hash_pose(joints)});
  }
  return actor != nullptr;
}

Tick Server::now() const {
  return match_->now;
}

const State* Server::state(CharacterId character) const {
  const Actor* actor = find(match_->actors, character);
  return actor != nullptr ? &actor->state : nullptr;
}

const World& Server::world() const {
  return match_->world.current();
}

const ServerCounters& Server::counters() const {
  return match_->counters;
}

}  // namespace surefoot
