// Paired actions: which of a tick's holds take, and where each puts its two characters. One that
// does not take stays the plain hit that it already is.
#include "match/conveyance.hpp"
#include "match/referee.hpp"
#include "step/drive.hpp"
#include "step/line_up.hpp"

namespace surefoot {
namespace {

// In metres: how near to its place a character must be able to get, and how far above or below
// its holder a victim may be, which is about the height of a jump.
constexpr float kPlaceLeeway = 0.003F;
constexpr float kMostHoldRise = 1;

// Each try makes up what a slope took from the last.
constexpr int kPlaceTries = 6;

// How much of a level move the level lets a character make.
Vec3 free_part(const StepContext& context, const State& state, Vec3 way) {
  MoveRequest request{.from = state.position,
                      .seconds = tick_seconds(context),
                      .grounded = state.grounded != 0,
                      .query = query_at(context, state.tick)};
  Vec3 made;
  for (int tries = 0; tries < kPlaceTries && distance(made, way) > kPlaceLeeway / 2; ++tries) {
    request.displacement = way - made;
    const MoveResult move = move_capsule(body_in(context, state), context.world, request);
    request.from = request.from + move.displacement;
    request.grounded = move.grounded;
    made += horizontal(move.displacement);
  }
  return made;
}

std::optional<std::uint8_t> held_state(const Graph& graph, const Hold& hold, const State& state) {
  for (std::size_t index = 0; index < graph.states.size(); ++index) {
    if (graph.states[index].name == hold.state && way_into_hold(graph, state.state, index)) {
      return static_cast<std::uint8_t>(index);
    }
  }
  return std::nullopt;
}

void freeze_for(int ticks, Blow& blow) {
  blow.hit_stop = static_cast<std::uint8_t>(std::clamp<int>(ticks, blow.hit_stop, UINT8_MAX));
}

}  // namespace

// One who has been hit holds nobody, so two who throw each other both break free.
const Hold* Referee::hold_of(const Hit& hit) const {
  const Player& holder = players_[hit.attacker.slot];
  const std::optional<Hold>& hold = context_of(holder).character.combat.attacks[hit.attack].hold;
  return hold && !hit.guarded && holder.owed.blow.struck == 0 ? &*hold : nullptr;
}

// Of holds that share a holder or a victim only the shortest takes, and none in a tie.
bool Referee::has_rival(std::size_t index) const {
  const auto span_of = [&](std::size_t which) {
    const State& victim = players_[hits_[which].victim.slot].states.newest();
    return length(victim.position - landed_[which].from);
  };

  const Hit& hit = hits_[index];
  for (std::size_t other = 0; other < hits_.size(); ++other) {
    const bool shares = hits_[other].victim == hit.victim || hits_[other].attacker == hit.attacker;
    if (other != index && shares && hold_of(hits_[other]) != nullptr &&
        span_of(other) <= span_of(index)) {
      return true;
    }
  }
  return false;
}

void Referee::pair_up(const Hit& hit, const Landed& landed, const Hold& hold) {
  Player& holder = players_[hit.attacker.slot];
  Player& victim = players_[hit.victim.slot];
  const StepContext holding = context_of(holder);
  const StepContext held = context_of(victim);
  const State& holder_now = holder.states.newest();
  const State& victim_now = victim.states.newest();

  // A victim whose own attack is about to land gets to finish it, as after any hit.
  const std::optional<Claims>& claims = victim.looks[victim_now.tick].claims;
  const std::optional<std::uint8_t> state = held_state(held.character.graph, hold, victim_now);
  if (!state || victim.owed.blow.seized != 0 ||
      is_trading(victim, victim_now, claims ? &*claims : nullptr)) {
    return;
  }

  // The two may be at different ticks, and on a platform.
  const Conveyance ride(held.world, holder_now.platform, {hit.tick},
                        query_at(held, victim_now.tick));
  const float yaw = radians_from_angle(landed.yaw) + ride.turn();
  const Vec3 way =
      (landed.from - victim_now.position) + ride.shift_of(landed.from) + turned(hold.offset, yaw);
  if (std::abs(way.y) > kMostHoldRise || length(horizontal(way)) > kLongestLineUp) {
    return;
  }

  // The holder gives way by as much as a wall keeps the victim back.
  const Vec3 made = free_part(held, victim_now, horizontal(way));
  const Vec3 rest = made - horizontal(way);
  if (length(rest) > kPlaceLeeway) {
    if (drive_of(holding, holder_now).warp || length(rest) > length(hold.offset) ||
        distance(free_part(holding, holder_now, rest), rest) > kPlaceLeeway) {
      return;
    }
    holder.owed.seize(kOnlyLineUp, holder_now.position + rest, holder_now.yaw);
  }
  victim.owed.seize(*state + 1U, victim_now.position + made, angle_from_radians(yaw + hold.yaw));

  // Whichever starts on the earlier tick is frozen until the other's, which puts them in step.
  const int lead = victim_now.tick - hit.tick;
  if (lead < 0) {
    freeze_for(victim.owed.blow.hit_stop - lead, victim.owed.blow);
  } else if (lead > 0) {
    freeze_for(std::max(holder.landing.hit_stop, holder_now.hit_stop) + lead, holder.owed.blow);
  }
}

void Referee::settle_holds() {
  for (std::size_t index = 0; index < hits_.size(); ++index) {
    if (const Hold* hold = hold_of(hits_[index]); hold != nullptr && !has_rival(index)) {
      pair_up(hits_[index], landed_[index], *hold);
    }
  }
}

}  // namespace surefoot
