#include "capture/replay.hpp"

#include <algorithm>

#include "capture/csv.hpp"
#include "capture/fields.hpp"
#include "capture/frame_poser.hpp"
#include "capture/recorded_rules.hpp"

namespace surefoot {
namespace {

class Replayer {
 public:
  Replayer(CaptureReader& capture, const Stepper& stepper, std::optional<Tick> from)
      : capture_(capture),
        stepper_(stepper),
        from_(from),
        poser_(capture),
        nothing_(make_triangle_world({})),
        world_(capture.world() != nullptr ? *capture.world() : *nothing_),
        outcome_{.moves_checked = capture.world() != nullptr} {}

  const ReplayOutcome& outcome() const { return outcome_; }

  void operator()(const StepEvent& recorded) {
    // A teleport asks the level before any stage runs.
    const InputTrace& consumed = recorded.trace.input;
    if ((!outcome_.moves_checked && consumed.effects.teleport != 0) || !take(recorded.after.tick)) {
      return;
    }

    const RecordedRules rules(recorded);
    const StepContext context{*capture_.assets().characters[recorded.subject.kind], world_,
                              capture_.header().tick_rate,
                              capture_.header().has_rules ? &rules : nullptr};
    StepEvent again;
    again.after =
        stepper_.advance(context, recorded.before, consumed.input, consumed.effects, again.trace);
    ++outcome_.steps;

    const std::optional<FieldDifference> found = first_difference(recorded, again);
    if (found && (outcome_.moves_checked || found->stage != "move")) {
      outcome_.difference = {recorded.after.tick,       recorded.subject.id.slot,
                             std::string(found->stage), std::string(found->field),
                             exact_text(found->first),  exact_text(found->second)};
    }
  }

  void operator()(const FrameEvent& frame) {
    if (frame.posed) {
      check_pose(frame, shown_time(frame).tick);
    }
  }

  void operator()(const PoseEvent& pose) { check_pose(pose, pose.state.tick); }

  void operator()(const RewindEvent& rewind) { check_pose(rewind, rewind.tick, "rewind.hash"); }

  template <typename Other>
  void operator()(const Other& /*event*/) {}

 private:
  bool take(Tick tick) {
    if (from_ && tick < *from_) {
      return false;
    }
    outcome_.first_tick = std::min(outcome_.first_tick.value_or(tick), tick);
    outcome_.last_tick = std::max(outcome_.last_tick.value_or(tick), tick);
    return true;
  }

  template <typename Posed>
  void check_pose(const Posed& posed, Tick tick, const char* field = "hash") {
    if (!take(tick)) {
      return;
    }

    ++outcome_.poses;
    if (const std::uint64_t hash = poser_.hash(posed); hash != posed.pose_hash) {
      outcome_.difference = {tick,
                             posed.subject.id.slot,
                             "pose",
                             field,
                             fmt::format("{:016x}", posed.pose_hash),
                             fmt::format("{:016x}", hash)};
    }
  }

  const CaptureReader& capture_;
  const Stepper& stepper_;
  std::optional<Tick> from_;
  FramePoser poser_;
  std::unique_ptr<World> nothing_;
  const World& world_;
  ReplayOutcome outcome_;
};

}  // namespace

Result<ReplayOutcome> replay(CaptureReader& capture, const Stepper& stepper,
                             std::optional<Tick> from) {
  capture.rewind();
  Replayer replayer(capture, stepper, from);
  while (!replayer.outcome().difference) {
    const Result<const Event*> event = capture.next();
    if (!event) {
      return error_of(event);
    }
    if (*event == nullptr) {
      break;
    }
    std::visit(replayer, (*event)->body);
  }
  return replayer.outcome();
}

}  // namespace surefoot
