// A character for scenarios of the state machine.
#pragma once

#include <string>

#include "support/characters.hpp"

namespace surefoot::test {

// `head` and `tail` go before and after its clips: `idle`, a loop of 1 s; `act`, which covers 3 m
// in 0.8 s (48 ticks); `blink`, 5 ms; and `flutter`, a loop of 1/200 s.
inline CharacterPtr fighter(const std::string& head, const std::string& tail) {
  return bake_takes(head + R"(
[clips]
idle = { file = "takes", take = "idle", loop = true }
act = { file = "takes", take = "act" }
blink = { file = "takes", take = "blink" }
flutter = { file = "takes", take = "flutter", loop = true }
)" + tail,
                    {straight_take("idle", 1, {}), straight_take("act", 0.8F, {0, 0, 3}),
                     straight_take("blink", 0.005F, {}), straight_take("flutter", 0.005F, {})});
}

}  // namespace surefoot::test
