#include "asset/validate.hpp"
#include "math/vector.hpp"

namespace surefoot::validation {
namespace {

constexpr float kLongestOffset = 100;

bool is_on_skeleton(const JointCapsule& capsule, const Skeleton& skeleton) {
  return std::max(capsule.joints[0], capsule.joints[1]) < skeleton.parents.size() &&
         std::max(length(capsule.offsets[0]), length(capsule.offsets[1])) <= kLongestOffset &&
         within(capsule.radius, 0, 10);
}

bool is_in_range(const Impact& impact) {
  return length(impact.knockback) <= 200 && within(impact.stun, 0, 60);
}

const char* attack_problem(const Attack& attack, const Character& character) {
  if (attack.state >= character.graph.states.size() ||
      !is_on_skeleton(attack.volume, character.skeleton)) {
    return "is of no such state, or on no such joint";
  }
  const bool sound = within(attack.begin, 0, 1) && within(attack.end, attack.begin, 1) &&
                     within(attack.range, 0, 1000) && within(attack.hit_stop, 0, 1) &&
                     is_in_range(attack.on_hit) && is_in_range(attack.on_guard) &&
                     (!attack.hold || (length(attack.hold->offset) <= kLongestOffset &&
                                       within(attack.hold->yaw, -kTurn, kTurn)));
  return sound ? nullptr : "has a time, a range or an impact out of range";
}

}  // namespace

std::string combat_problem(const Character& character) {
  const Combat& combat = character.combat;
  if (combat.hitboxes.size() > kMaxHitboxes || combat.attacks.size() > kMaxAttacks ||
      (!combat.defences.empty() && combat.defences.size() != character.graph.states.size())) {
    return "there are too many hitboxes or attacks, or not one defence for each state";
  }
  if (!within(combat.mass, 0.1F, 1e6F) || !within(combat.eye, 0, 50) ||
      !within(combat.reach, 0, 1000) ||
      (combat.health && *combat.health >= character.graph.triggers.values.size())) {
    return "its mass, eye, reach or health is out of range";
  }

  for (std::size_t index = 0; index < combat.hitboxes.size(); ++index) {
    const Hitbox& hitbox = combat.hitboxes[index];
    if (!is_on_skeleton(hitbox.shape, character.skeleton) || !within(hitbox.damage_scale, 0, 100)) {
      return about("hitbox", index, "is on no such joint, or out of range");
    }
  }
  for (std::size_t index = 0; index < combat.attacks.size(); ++index) {
    if (const char* problem = attack_problem(combat.attacks[index], character)) {
      return about("attack", index, problem);
    }
  }
  for (std::size_t index = 0; index < combat.defences.size(); ++index) {
    const auto& [guard, safe, solid] = combat.defences[index];
    if (!within(guard, 0, kTurn) || !within(safe[0], 0, 1) || !within(safe[1], safe[0], 1)) {
      return about("state", index, "has a guard or invulnerable frames out of range");
    }
  }
  return "";
}

}  // namespace surefoot::validation
