#include "math/rotation.hpp"
#include "pose/evaluator.hpp"
#include "surefoot/pose.hpp"

namespace surefoot {

struct Poser::Memory {
  CharacterPtr character;
  int tick_rate = 0;
  Evaluator evaluator;

  void write(const Instant& instant, std::span<Transform> joints, Space space) {
    evaluator.evaluate(instant, joints);
    if (space == Space::kModel) {
      to_model_space(character->skeleton.parents, joints);
    }
  }
};

Poser::Poser(CharacterPtr character, int tick_rate) {
  Evaluator evaluator(*character, tick_rate);
  memory_ = std::make_unique<Memory>(Memory{std::move(character), tick_rate, std::move(evaluator)});
}

Poser::~Poser() = default;
Poser::Poser(Poser&& other) noexcept = default;
Poser& Poser::operator=(Poser&& other) noexcept = default;

void Poser::pose(const State& state, float fraction, std::span<Transform> joints, Space space) {
  memory_->write(instant_after(*memory_->character, state, fraction, memory_->tick_rate), joints,
                 space);
}

void Poser::pose_between(const State& from, const State& to, float fraction,
                         std::span<Transform> joints, Space space) {
  memory_->write(instant_between(*memory_->character, from, to, fraction, memory_->tick_rate),
                 joints, space);
}

}  // namespace surefoot
