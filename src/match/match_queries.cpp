// Rays and spheres against the characters' hitboxes.
#include <tuple>

#include "match/match_core.hpp"
#include "math/quantise.hpp"

namespace surefoot {

std::optional<RayHit> MatchCore::cast_at(std::uint16_t slot, const Ray& ray) {
  const Character& character = context_of(slot).character;
  const State& state = occupants_[slot].state;

  // Most are nowhere near, and are spared the copies of their states.
  const Vec3 middle = (state.position - ray.origin) + kUp * (character.body.height / 2);
  const Rod bounds{middle, middle, character.combat.reach + ray.radius};
  const std::optional<float> entry = ray_to(bounds, {}, normalised(ray.direction));
  if (!entry || *entry > ray.range) {
    return std::nullopt;
  }

  const Seen seen{party_of(slot), &character, Sample{{state.tick}, state, state}, state.position,
                  radians_from_angle(state.yaw)};
  return probe_.cast({}, now_, ray, {&seen, 1});
}

std::optional<RayHit> MatchCore::cast_ray(const Ray& ray, std::optional<CharacterId> ignored) {
  if (!is_usable(ray)) {
    return std::nullopt;
  }

  // A ray that starts inside of two is as near to both, and their slots must not decide.
  const auto rank = [&](const RayHit& hit) {
    const Position at = occupants_[hit.character.slot].state.position;
    return std::tuple(hit.distance, length(at - ray.origin), at.x, at.z, at.y);
  };
  std::optional<RayHit> nearest;
  for (const CharacterId id : living_) {
    const std::optional<RayHit> hit = id != ignored ? cast_at(id.slot, ray) : std::nullopt;
    if (hit && (!nearest || rank(*hit) < rank(*nearest))) {
      nearest = hit;
    }
  }
  return nearest;
}

std::optional<RayHit> MatchCore::cast_ray(CharacterId shooter, Tick tick, const Ray& ray) {
  if (state(shooter) == nullptr || !referee_) {
    return std::nullopt;
  }
  return referee_->cast(shooter.slot, tick, ray);
}

std::optional<std::uint16_t> MatchCore::touch(CharacterId character, Position centre,
                                              float radius) {
  // A thick ray that goes nowhere.
  const Ray ray{centre, kUp, kMetresPerUnit, radius};
  if (state(character) == nullptr || !is_usable(ray)) {
    return std::nullopt;
  }
  const std::optional<RayHit> hit = cast_at(character.slot, ray);
  return hit ? std::optional(hit->hitbox) : std::nullopt;
}

}  // namespace surefoot
