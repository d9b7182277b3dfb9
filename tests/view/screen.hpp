#pragma once

#include <functional>
#include <vector>

#include "asset/character.hpp"
#include "math/quantise.hpp"
#include "math/rotation.hpp"
#include "support/characters.hpp"
#include "support/match.hpp"
#include "surefoot/view.hpp"

namespace surefoot::test {

inline ServerSettings settings_for(const CharacterPtr& character,
                                   const World& world = flat_world()) {
  return {.match = {{character}, &world}};
}

// One player's display of the character in slot 0.
class Screen {
 public:
  Screen(Match& match, const Player& player, const ViewSettings& settings = {})
      : match_(match), player_(player), view_(player.client, settings) {}

  const Displayed& frame(double seconds) {
    match_.run(seconds);
    return view_.update(match_.time_of(player_), camera).front();
  }

  void watch(double seconds, double fps, const std::function<void(const Displayed&)>& each = {}) {
    for (std::int64_t left = round_to_int(seconds * fps); left > 0; --left) {
      const Displayed& displayed = frame(1 / fps);
      if (each) {
        each(displayed);
      }
    }
  }

  View& view() { return view_; }

  std::optional<Position> camera;

 private:
  Match& match_;
  const Player& player_;
  View view_;
};

inline Vec3 root_of(const Displayed& displayed) {
  return displayed.position - Position{};
}

inline Transform in_world(const Displayed& displayed, JointIndex joint) {
  return Transform{rotation_about(kUp, displayed.yaw), root_of(displayed)} *
         displayed.joints[joint];
}

inline Input standing(const State& /*state*/) {
  return {};
}

}  // namespace surefoot::test
