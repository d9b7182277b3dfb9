// The example of docs/gameplay.md, which a test holds to this text.
#pragma once

#include "surefoot/match.hpp"

namespace surefoot::test {

struct Fireball {
  CharacterId thrower;
  Position position;
  std::int32_t speed = 0;  // along X, in units of Position a tick
  std::int32_t ticks_left = 0;
};

struct Round {
  std::int32_t number = 1;
  std::int32_t ticks_left = 600;
  std::array<Fireball, 8> fireballs{};
};

class RoundRules : public MatchRulesOf<Round> {
 public:
  void step(MatchTick& match, Round& round) const override {
    for (Fireball& ball : round.fireballs) {
      if (ball.ticks_left > 0) {
        fly(match, ball);
      }
    }
    for (const GameEvent& event : match.events()) {
      if (event.name == "fire") {
        launch(event.character, *match.state(event.character), round);
      }
    }

    if (--round.ticks_left == 0) {
      round = {round.number + 1};
      for (const CharacterId id : match.characters()) {
        match.teleport(id, {id.slot * 4 * kPositionUnitsPerMetre, 0, 0}, 0);
        match.hurt(id, {.damage = -100});
      }
    }
  }

 private:
  static void launch(CharacterId thrower, const State& state, Round& round) {
    for (Fireball& ball : round.fireballs) {
      if (ball.ticks_left == 0) {
        ball = {thrower, state.position, state.yaw < 32768 ? 1024 : -1024, 60};
        ball.position.y += kPositionUnitsPerMetre;
        return;
      }
    }
  }

  static void fly(MatchTick& match, Fireball& ball) {
    const Vec3 ahead{ball.speed > 0 ? 1.0F : -1.0F, 0, 0};
    const Ray path{.origin = ball.position, .direction = ahead, .range = 0.25F, .radius = 0.2F};
    const std::optional<RayHit> hit = match.cast_ray(path, ball.thrower);
    const auto exposure = hit ? match.exposure(hit->character, ball.position) : std::nullopt;
    ball.position.x += ball.speed;
    --ball.ticks_left;

    if (exposure == Exposure::kOpen) {
      match.hurt(hit->character, {.damage = 25, .stun = 0.5F, .hit_stop = 0.1F});
      ball = {};
    } else if (exposure == Exposure::kGuarding) {
      match.hurt(hit->character, {.damage = 5, .guarded = true});
      ball = {};
    }
  }
};

}  // namespace surefoot::test
