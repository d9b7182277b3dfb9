#include "net/choose_claims.hpp"

#include "match/bodies.hpp"
#include "match/hit_test.hpp"

namespace surefoot {
namespace {

// Room for a correction to move the character before the server takes the step.
constexpr float kClaimSlack = 1.5F;
// Claims are kept for those who are nearest to the line of sight, within this many metres of it.
constexpr std::size_t kAimedClaims = 2;
constexpr float kAimSlack = 2;

// The claims with the lowest scores.
template <std::size_t kCount>
class Shortlist {
 public:
  void offer(float score, Claim claim) {
    for (std::size_t index = 0; index < count_; ++index) {
      if (score < scores_[index]) {
        std::swap(score, scores_[index]);
        std::swap(claim, claims_[index]);
      }
    }
    if (count_ < kCount) {
      scores_[count_] = score;
      claims_[count_++] = claim;
    }
  }

  void add_to(Claims& claims) const {
    for (std::size_t index = 0; index < count_ && claims.count < kMaxClaims; ++index) {
      const auto listed = claims.all();
      if (std::none_of(listed.begin(), listed.end(),
                       [&](const Claim& claim) { return claim.id == claims_[index].id; })) {
        claims.items[claims.count++] = claims_[index];
      }
    }
  }

 private:
  std::array<float, kCount> scores_{};
  std::array<Claim, kCount> claims_{};
  std::size_t count_ = 0;
};

}  // namespace

Claims choose_claims(const MatchSettings& match, const Claimant& own,
                     std::span<const Remote> remotes, std::span<const Sighting> sightings,
                     Tick newest_snapshot) {
  const Tick tick = own.state.tick + 1;
  const Ray aim = ray_of(own.character, {}, own.state);
  Shortlist<kMaxClaims> near;
  Shortlist<kAimedClaims> aimed;
  std::optional<std::int32_t> least_lag;

  const auto consider = [&](const Sighting& sighting) {
    const CharacterId id = sighting.character;
    const Remote* remote = id.slot < remotes.size() && id != own.id ? &remotes[id.slot] : nullptr;
    if (remote == nullptr || !remote->alive || remote->generation != id.generation) {
      return;
    }

    const Claim claim = claim_of(sighting, tick);
    least_lag = std::min(least_lag.value_or(claim.lag), claim.lag);
    const Character& other = *match.characters[remote->kind];
    const Position position = remote->states.bracket(sighting.time).from->position;

    const float metres = length(position - own.state.position);
    const float touch = own.character.body.radius + other.body.radius + kNeighbourGap;
    if (metres < std::max(touch, own.character.combat.reach + other.combat.reach) + kClaimSlack) {
      near.offer(metres, claim);
    }
    const Vec3 middle = (position - aim.origin) + kUp * (other.body.height / 2);
    const float off_aim = length(along_plane(middle, aim.direction));
    if (dot(middle, aim.direction) > 0 && off_aim < other.combat.reach + kAimSlack) {
      aimed.offer(off_aim, claim);
    }
  };

  std::for_each(sightings.begin(), sightings.end(), consider);
  for (std::size_t slot = 0; sightings.empty() && slot < remotes.size(); ++slot) {
    if (remotes[slot].alive) {
      const Tick newest = remotes[slot].states.newest().tick;
      consider(
          {{static_cast<std::uint16_t>(slot), remotes[slot].generation}, {newest}, newest, newest});
    }
  }

  Claims claims{
      least_lag.value_or(lag_of({newest_snapshot}, tick)),
      static_cast<std::uint16_t>(std::clamp(tick - newest_snapshot, 0, kMaxClaimedTicks))};
  aimed.add_to(claims);
  near.add_to(claims);
  std::sort(claims.items.begin(), claims.items.begin() + claims.count,
            [](const Claim& a, const Claim& b) { return a.id.slot < b.id.slot; });
  return claims;
}

}  // namespace surefoot
