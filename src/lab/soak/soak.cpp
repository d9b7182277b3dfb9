#include "lab/soak/soak.hpp"

#include "lab/sim/match.hpp"
#include "lab/soak/gauge.hpp"
#include "math/quantise.hpp"
#include "step/drive.hpp"

namespace surefoot::soak {
namespace {

// Ground within this of step height is a step, and a surface no deeper than this is only touched.
constexpr double kAllowance = 0.01;
// Longer than any platform of the built-in levels rests.
constexpr int kLongestCrushSeconds = 5;

// The part of the capsule that is above step height.
struct Collider {
  Collider(const Body& body, Position feet)
      : radius(body.radius - kAllowance / 2),
        base(point_of(feet, body.step_height + kAllowance + body.radius)),
        length(std::max(body.height - body.step_height - 2.0 * body.radius - kAllowance, 0.0)) {}

  double radius;
  Point base;
  double length;
};

class Inspector : public Watcher {
 public:
  explicit Inspector(const SimSettings& settings)
      : settings_(settings),
        fixed_(settings.level->geometry.triangles),
        crushed_for_(settings.spawns.size()),
        passed_(settings.spawns.size()) {
    for (const Platform& platform : settings.level->geometry.platforms) {
      platforms_.emplace_back(platform.triangles);
    }
  }

  const World* world = nullptr;  // the server's, asked only where platforms are
  Counts counts;

  void server_stepped(const StepEvent& step, double /*now*/) override {
    const std::size_t slot = step.subject.id.slot;
    ++counts.steps;
    counts.riding += step.after.platform != kNoPlatform ? 1 : 0;
    if (step.trace.input.effects.teleport != 0) {
      counts.falls_off += passed_[slot] ? 0 : 1;
      passed_[slot] = false;
      return;
    }

    const Character& character = *settings_.characters[step.subject.kind];
    Body body = character.body;
    body.height = height_in(character, step.after);
    const Collider before(body, step.before.position);
    const Collider after(body, step.after.position);
    if (fixed_.is_crossed(before.base, after.base)) {
      passed_[slot] = true;
      fault(counts.passed_through, "passed through the level", step);
    }
    if (fixed_.is_within(after.base, after.length, after.radius)) {
      fault(counts.inside, "is inside the level", step);
    }
    check_platforms(step, before, after);
  }

  void client_received(int player, const Client& /*client*/, const Received& received,
                       double /*now*/) override {
    if (received.correction && received.correction->cause != CorrectionCause::kEffect) {
      ++counts.corrections;
      note(fmt::format("player {} was corrected at tick {}", player,
                       received.correction->tick.value));
    }
  }

 private:
  Point seen_by(std::size_t index, const Collider& collider, Tick tick) const {
    const auto id = static_cast<PlatformId>(index + 1);
    return seen_from(world->placement(id, {{tick}, settings_.tick_rate}), collider.base);
  }

  // Whether a platform that is in the body could have had no room: it bears down on the head, or
  // something else is as near.
  bool is_cornered(std::size_t intruder, const Collider& body, Tick tick) const {
    const double reach = 1.5 * body.radius;
    const Point base = seen_by(intruder, body, tick);
    const Point head{base[0], base[1] + body.length + body.radius, base[2]};
    bool cornered = fixed_.is_within(body.base, body.length, reach) ||
                    platforms_[intruder].is_within(head, 0, body.radius / 2);
    for (std::size_t index = 0; index < platforms_.size(); ++index) {
      cornered =
          cornered || (index != intruder &&
                       platforms_[index].is_within(seen_by(index, body, tick), body.length, reach));
    }
    return cornered;
  }

  void check_platforms(const StepEvent& step, const Collider& before, const Collider& after) {
    int& crushed_for = crushed_for_[step.subject.id.slot];
    bool crushed = false;
    for (std::size_t index = 0; index < platforms_.size(); ++index) {
      const Gauge& platform = platforms_[index];
      const Point base = seen_by(index, after, step.after.tick);
      if (!platform.is_within(base, after.length, after.radius)) {
        if (crushed_for == 0 &&
            platform.is_crossed(seen_by(index, before, step.before.tick), base)) {
          passed_[step.subject.id.slot] = true;
          fault(counts.passed_through, "passed through a platform", step);
        }
      } else if (crushed_for > 0 ? crushed_for < kLongestCrushSeconds * settings_.tick_rate
                                 : is_cornered(index, after, step.after.tick)) {
        crushed = true;
      } else {
        fault(counts.inside, "is inside a platform", step);
      }
    }
    counts.crushes += crushed && crushed_for == 0 ? 1 : 0;
    crushed_for = crushed ? crushed_for + 1 : 0;
  }

  void fault(std::uint64_t& count, std::string_view what, const StepEvent& step) {
    ++count;
    const Vec3 from = step.before.position - Position{};
    const Vec3 to = step.after.position - Position{};
    note(fmt::format("player {} {} at tick {}, from {:.3f},{:.3f},{:.3f} to {:.3f},{:.3f},{:.3f}",
                     step.subject.id.slot, what, step.after.tick.value, from.x, from.y, from.z,
                     to.x, to.y, to.z));
  }

  void note(const std::string& text) {
    if (counts.first_fault.empty()) {
      counts.first_fault = text;
    }
  }

  const SimSettings& settings_;
  Gauge fixed_;
  std::vector<Gauge> platforms_;
  // By slot.
  std::vector<int> crushed_for_;  // ticks
  std::vector<bool> passed_;      // through something, since it was last put back
};

class PlantedStepper : public Stepper {
 public:
  PlantedStepper(Plant plant, const Character& character) : plant_(plant), thin_(character) {
    thin_.body.radius /= 2;
  }

  State advance(const StepContext& context, const State& state, const Input& input,
                const Effects& effects, StepTrace& trace) const override {
    const StepContext planted{plant_ == Plant::kThin ? thin_ : context.character, context.world,
                              context.tick_rate, context.rules};
    State next = Stepper::advance(planted, state, input, effects, trace);
    if (next.clock % 500 == 0 && plant_ == Plant::kDrop) {
      next.position = next.position + kUp * -context.character.body.height;
    } else if (next.clock % 500 == 0 && plant_ == Plant::kNudge) {
      ++next.yaw;
    }
    return next;
  }

 private:
  Plant plant_;
  Character thin_;
};

}  // namespace

Counts run(SimSettings settings, std::uint64_t steps, Plant plant) {
  const PlantedStepper planted(plant, *settings.characters.front());
  if (plant != Plant::kNone) {
    settings.server_hooks.stepper = &planted;
    settings.client_hooks.assign(plant == Plant::kNudge ? 0 : settings.spawns.size(),
                                 {.stepper = &planted});
  }
  settings.viewers = 0;

  Inspector inspector(settings);
  LabMatch match(settings, inspector);
  inspector.world = &match.server().world();
  while (inspector.counts.steps < steps) {
    match.tick();
  }
  return inspector.counts;
}

}  // namespace surefoot::soak
