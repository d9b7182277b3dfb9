#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "asset/character.hpp"
#include "capture/csv.hpp"
#include "capture/export.hpp"
#include "capture/fields.hpp"
#include "capture/frame_poser.hpp"
#include "capture/step_events.hpp"
#include "capture/tick_rows.hpp"
#include "evidence/pose_evidence.hpp"
#include "math/quantise.hpp"
#include "surefoot/view.hpp"

namespace surefoot {
namespace {

constexpr std::array kPosePoints{"knee", "ankle", "ball"};
// As in the measure of foot slide: a marked point this near to the ground is planted.
constexpr float kPlantedMetres = 0.02F;
constexpr float kProbeMetres = 0.1F;
// A foot settles along the normal of an edge, and past 40 degrees a trace takes that for a slide.
constexpr float kLeastUpright = 0.77F;

// Those of a step's fields that are worth a column: a state repeats much of the trace after
// `teleports`, and every row has its tick already.
std::span<const NamedField<StepEvent>> step_columns() {
  const std::span<const NamedField<StepEvent>> fields = step_fields();
  const auto last = std::find_if(fields.begin(), fields.end(),
                                 [](const auto& field) { return field.name == "teleports"; });
  return {fields.begin(), last + 1};
}

std::span<const NamedField<State>> codec_columns() {
  return state_fields().first(state_fields().size() - 1);
}

std::string tick_header_row() {
  CsvRow row;
  row.word("tick,peer,character,role");
  for (const NamedField<StepEvent>& field : step_columns()) {
    row.word(fmt::format("{}.{}", field.stage, field.name));
  }
  for (const NamedField<State>& field : codec_columns()) {
    row.word("codec." + field.name);
  }

  row.axes("interp.");
  for (const char* side : kSideNames) {
    for (const char* point : kPosePoints) {
      row.axes(fmt::format("pose.{}_{}_", side, point));
    }
  }
  for (const char* side : kSideNames) {
    row.axes(fmt::format("ik.{}_", side));
    row.word(fmt::format("ik.{}_planted", side));
  }
  row.word("clock.steps,clock.rate,assets.character,assets.level,events");
  return row.finish();
}

class TickWriter {
 public:
  explicit TickWriter(CaptureReader& capture) : capture_(capture), poser_(capture) {}

  std::string write(const TickRow& tick) {
    const Character& character = *capture_.assets().characters[tick.subject.kind];
    const char* client_role = tick.owned ? "owner" : "remote";
    row_.exact(tick.tick.value);
    row_.name(capture_.header().peer);
    row_.exact(tick.subject.id.slot);
    row_.word(capture_.header().role == PeerRole::kServer ? "" : client_role);

    add_fields(character, step_columns(), tick.step);
    add_fields(character, codec_columns(), tick.codec);
    add_interp(tick.frame);
    add_pose(character, tick);
    for (std::size_t side = 0; side < kLegCount; ++side) {
      add_foot(character, tick.frame, side);
    }
    add_clock(tick.step);
    add_hash(capture_.header().character_hashes[tick.subject.kind]);
    add_hash(capture_.header().level_hash);
    add_events(character, tick.step);
    return row_.finish();
  }

 private:
  template <typename Source>
  void add_fields(const Character& character, std::span<const NamedField<Source>> columns,
                  const std::optional<Source>& source) {
    if (!source) {
      row_.blanks(columns.size());
      return;
    }

    const std::vector<double> values = field_values(*source);
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (columns[column].name == "state") {
        row_.name(state_name(character, static_cast<std::uint8_t>(values[column])));
      } else {
        row_.exact(values[column]);
      }
    }
  }

  // A trace has no platforms, so a remote that boards or leaves one would seem to jump.
  bool is_handed_over(const FrameEvent& frame) {
    constexpr float kSettledMetres = 0.001F;
    if (length(frame.ride) > 0) {
      last_ridden_[frame.subject.id.slot] = frame.time.tick;
    }
    const auto last = last_ridden_.find(frame.subject.id.slot);
    return last != last_ridden_.end() && length(frame.smoothing) > kSettledMetres &&
           frame.time.tick - last->second < capture_.header().tick_rate;
  }

  // A frame falls somewhere within its tick, so the simulated motion since then is taken off. So is
  // the ride to where its platform is shown.
  void add_interp(const std::optional<FrameEvent>& frame) {
    if (!frame || is_handed_over(*frame)) {
      row_.blanks(3);
      return;
    }

    const int ticks = frame->to.tick - frame->from.tick;
    const float share = ticks > 0 ? frame->time.fraction / static_cast<float>(ticks) : 0;
    row_.point(frame->position, (frame->from.position - frame->to.position) * share - frame->ride);
  }

  // Peers pose at different instants. To compare them, each is given the pose of its own state at
  // the tick, off by as much as its frame was from that frame's states.
  void add_pose(const Character& character, const TickRow& tick) {
    const bool framed = tick.frame && tick.frame->posed;
    if ((!framed && !tick.posed) || (!tick.step && !tick.codec) || character.rig.legs.empty()) {
      row_.blanks(kLegCount * kPosePoints.size() * 3);
      return;
    }

    BothLegs shown;
    BothLegs expected;
    if (framed && poser_.hash(*tick.frame) != tick.frame->pose_hash) {
      shown = tick.frame->before_ik;
      expected = leg_points(character.rig, poser_.raw_pose(*tick.frame));
    }

    const State& state = tick.step ? tick.step->after : *tick.codec;
    const BothLegs legs = leg_points(character.rig, poser_.pose(tick.subject.kind, state));
    for (std::size_t side = 0; side < kLegCount; ++side) {
      for (const auto point : {&LegPoints::knee, &LegPoints::ankle, &LegPoints::ball}) {
        row_.point({}, legs[side].*point + (shown[side].*point - expected[side].*point));
      }
    }
  }

  // The steps taken since the spawn, and the rate that the root stage worked at if it moved.
  void add_clock(const std::optional<StepEvent>& step) {
    constexpr float kLeastTravel = 1e-6F;
    if (!step) {
      row_.blanks(2);
      return;
    }

    row_.exact(step->after.clock);
    const RootTrace& root = step->trace.root;
    if (length(root.travel) > kLeastTravel) {
      row_.exact(static_cast<double>(round_to_int(length(root.velocity) / length(root.travel))));
    } else {
      row_.blanks(1);
    }
  }

  void add_events(const Character& character, const std::optional<StepEvent>& step) {
    const auto names = step ? events_of(character, capture_.header().tick_rate, *step)
                            : std::vector<std::string_view>{};
    if (names.empty()) {
      row_.blanks(1);
    } else {
      row_.name(fmt::format("{}", fmt::join(names, " ")));
    }
  }

  // The letter keeps a spreadsheet from taking it for a number.
  void add_hash(std::optional<std::uint64_t> hash) {
    row_.word(hash ? fmt::format("h{:016x}", *hash) : "");
  }

  // A trace has no platforms, so a foot that one carries would seem to slide.
  bool is_on_fixed_ground(const Character& character, const FrameEvent& frame, Position point) {
    if (capture_.world() == nullptr) {
      return frame.to.platform == kNoPlatform;
    }
    const WorldQuery query{frame.world_time, capture_.header().tick_rate, character.body.collides};
    const auto hit =
        capture_.world()->cast_down(point + kUp * kProbeMetres, 2 * kProbeMetres, query);
    return hit && hit->platform == kNoPlatform &&
           std::abs(hit->distance - kProbeMetres) * hit->normal.y <= kPlantedMetres;
  }

  void add_foot(const Character& character, const std::optional<FrameEvent>& frame,
                std::size_t side) {
    if (!frame || !frame->posed || character.rig.legs.empty()) {
      row_.blanks(4);
      return;
    }

    const Vec3 ball = turned(frame->after_ik[side].ball, frame->yaw);
    const bool marked = (frame->contacts & (side == 0 ? kLeftBall : kRightBall)) != 0;
    row_.point(frame->position, ball);
    // While a lock holds the heel, the ball rightly swings about it.
    const FootHold& hold = frame->holds[side];
    const bool held =
        !frame->foot_ik || (hold.grip == Grip::kBall && hold.normal.y > kLeastUpright);
    const bool planted = marked && held && !frame->teleported;
    row_.word(planted && is_on_fixed_ground(character, *frame, frame->position + ball) ? "1" : "0");
  }

  CaptureReader& capture_;
  FramePoser poser_;
  CsvRow row_;
  std::map<std::uint16_t, Tick> last_ridden_;  // by slot
};

}  // namespace

Result<void> export_ticks(CaptureReader& capture, const RowSink& sink) {
  sink(tick_header_row());

  TickWriter writer(capture);
  return for_each_tick_row(capture, [&](const TickRow& row) { sink(writer.write(row)); });
}

}  // namespace surefoot
