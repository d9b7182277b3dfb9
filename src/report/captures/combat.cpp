// Attacks, rewinds and hits, for the 3D view and the timeline.
#include <algorithm>
#include <tuple>

#include "match/attacks.hpp"
#include "match/hit_test.hpp"
#include "math/quantise.hpp"
#include "report/captures/track.hpp"
#include "surefoot/level.hpp"
#include "surefoot/pose.hpp"

namespace surefoot::report {
namespace {

// A ray has no radius.
struct ActiveAttack {
  double at = 0;
  Position from;
  Position to;
  float radius = 0;
};

std::vector<ActiveAttack> active_attacks(const CharacterRecord& record, int tick_rate) {
  const Character& character = *record.character;
  const std::unique_ptr<World> nothing = make_triangle_world({});
  Poser poser(record.character, tick_rate);
  std::vector<Transform> joints(character.skeleton.parents.size());

  std::vector<ActiveAttack> active;
  for (const auto& [at, step] : record.steps) {
    const State& state = step.after;
    for (const Attack& attack : character.combat.attacks) {
      if (!swing_in({character, *nothing, tick_rate}, attack, step.before, state)) {
        continue;
      }
      if (attack.range > 0) {
        const Ray ray = ray_of(character, attack, state);
        active.push_back({at, ray.origin, ray.origin + ray.direction * ray.range});
      } else {
        poser.pose_between(state, state, 0, joints);
        const Rod rod = rod_of(attack.volume, joints, {}, radians_from_angle(state.yaw));
        active.push_back({at, state.position + rod.from, state.position + rod.to, rod.radius});
      }
    }
  }
  return active;
}

Sheet rewind_sheet(const std::vector<KeptRewind>& rows, const Axis& axis) {
  Sheet sheet;
  sheet.add("at", rows, kTimeStep, [&](const KeptRewind& row) { return axis.at(row.event.tick); });
  add_positions(sheet, "", rows, [](const KeptRewind& row) { return row.event.position; });
  sheet.add("yaw", rows, kFineStep, [](const KeptRewind& row) { return row.event.yaw; });
  sheet.add("seen", rows, kTimeStep, [&](const KeptRewind& row) {
    return axis.at(row.event.time.tick, row.event.time.fraction);
  });
  sheet.add("present", rows, kTimeStep, [](const KeptRewind& row) { return row.present; });
  sheet.add("claimed", rows, kWhole, [](const KeptRewind& row) { return row.event.as_claimed; });
  return sheet;
}

Sheet rewound_poses(const std::vector<KeptRewind>& rows, const CharacterPtr& character,
                    int tick_rate) {
  const std::size_t count = character->skeleton.parents.size();
  Poser poser(character, tick_rate);
  std::vector<Transform> poses(rows.size() * count);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const RewindEvent& event = rows[row].event;
    poser.pose_between(event.from, event.to, event.fraction,
                       std::span(poses).subspan(row * count, count), Space::kLocal);
  }
  return pose_sheet(*character, poses);
}

// Who had the slot at that time, by the server's record.
const std::pair<const CharacterKey, CharacterRecord>* holder_of(const PeerRecord& server,
                                                                CharacterId id, double at) {
  const std::pair<const CharacterKey, CharacterRecord>* found = nullptr;
  for (const auto& each : server.characters) {
    const std::vector<KeptFrame>& frames = each.second.frames;
    const bool spans = !frames.empty() && frames.front().at <= at && at <= frames.back().at;
    if (each.first.slot == id.slot && (found == nullptr || spans)) {
      found = &each;
    }
  }
  return found;
}

std::size_t index_of(const std::set<CharacterKey>& keys, CharacterKey key) {
  return static_cast<std::size_t>(std::distance(keys.begin(), keys.find(key)));
}

}  // namespace

void add_attacks(const CharacterRecord& record, int tick_rate, Track& track, Pack& pack) {
  const std::vector<ActiveAttack> rows = active_attacks(record, tick_rate);
  if (rows.empty()) {
    return;
  }

  Sheet sheet;
  sheet.add("at", rows, kTimeStep, [](const ActiveAttack& row) { return row.at; });
  add_positions(sheet, "", rows, [](const ActiveAttack& row) { return row.from; });
  add_positions(sheet, "to.", rows, [](const ActiveAttack& row) { return row.to; });
  sheet.add("radius", rows, kFineStep, [](const ActiveAttack& row) { return row.radius; });
  track.attacks = pack.add(sheet);
}

void add_rewinds(const CharacterRecord& record, const std::set<CharacterKey>& keys,
                 const Axis& axis, Track& track, Pack& pack) {
  for (const auto& [key, rewinds] : record.rewinds) {
    if (!keys.contains(key)) {
      continue;
    }
    std::vector<KeptRewind> rows;
    for (const auto& [at, rewind] : rewinds.by_time) {
      rows.push_back(rewind);
    }
    track.rewinds.push_back({index_of(keys, key), pack.add(rewind_sheet(rows, axis)),
                             pack.add(rewound_poses(rows, rewinds.character, axis.tick_rate))});
  }
}

std::vector<ShownHit> hits_of(std::span<const PeerRecord> peers, const std::set<CharacterKey>& keys,
                              const Axis& axis) {
  std::map<std::array<std::uint32_t, 6>, ShownHit> by_name;
  for (const PeerRecord& peer : peers) {
    for (const Hit& hit : peer.hits) {
      const double at = axis.at(hit.tick);
      const auto* attacker = holder_of(peers.front(), hit.attacker, at);
      const auto* victim = holder_of(peers.front(), hit.victim, at);
      if (attacker == nullptr || victim == nullptr) {
        continue;
      }

      const ShownHit told{at,
                          index_of(keys, attacker->first),
                          index_of(keys, victim->first),
                          std::string(attack_name(*attacker->second.character, hit.attack)),
                          std::string(hitbox_name(*victim->second.character, hit.hitbox)),
                          hit.guarded,
                          hit.status,
                          hit.point};
      const std::array<std::uint32_t, 6> name{hit.attacker.slot, hit.attacker.generation,
                                              hit.victim.slot,   hit.victim.generation,
                                              hit.swing,         hit.attack};
      // The server's word is first, and stands.
      ShownHit& shown = by_name.try_emplace(name, told).first->second;
      const bool predicted = shown.predicted || hit.status == EventStatus::kPredicted;
      shown = shown.status == EventStatus::kConfirmed ? shown : told;
      shown.predicted = predicted;
    }
  }

  std::vector<ShownHit> hits;
  hits.reserve(by_name.size());
  for (auto& [name, hit] : by_name) {
    hits.push_back(std::move(hit));
  }
  std::stable_sort(hits.begin(), hits.end(),
                   [](const ShownHit& a, const ShownHit& b) { return a.at < b.at; });
  return hits;
}

}  // namespace surefoot::report
