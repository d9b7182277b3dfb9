// The sheets that the 3D view, the timeline and the charts draw.
#include <algorithm>
#include <set>

#include "asset/character.hpp"
#include "capture/step_events.hpp"
#include "math/quantise.hpp"
#include "report/captures/track.hpp"
#include "step/records.hpp"

namespace surefoot::report {
namespace {

constexpr double kCentimetres = 100;

// A step, or only its result where the peer ran none.
struct TickRow {
  double at = 0;
  const State* state = nullptr;
  const StepTrace* trace = nullptr;
};
using TickRows = std::vector<TickRow>;

TickRows tick_rows(const CharacterRecord& record) {
  TickRows rows;
  for (const auto& [at, step] : record.steps) {
    rows.push_back({at, &step.after, &step.trace});
  }
  if (rows.empty()) {
    for (const auto& [at, state] : record.states) {
      rows.push_back({at, &state});
    }
  }
  return rows;
}

// From the server's root at that time. Missing where the server's ticks do not say where that was.
double error_cm(const TickRows& server, double at, Position position, int tick_rate) {
  const auto next = std::partition_point(server.begin(), server.end(),
                                         [at](const TickRow& row) { return row.at < at; });
  if (next != server.end() && next->at == at) {
    return kCentimetres * length(position - next->state->position);
  }
  if (next == server.begin() || next == server.end()) {
    return kMissing;
  }

  const State& from = *(next - 1)->state;
  if (next->state->tick - from.tick != 1 || next->state->teleports != from.teleports) {
    return kMissing;
  }
  const auto fraction = static_cast<float>((at - (next - 1)->at) * tick_rate);
  const Vec3 along = (next->state->position - from.position) * fraction;
  return kCentimetres * length(position - from.position - along);
}

// The share of the newest transition that is still to come.
float blend_left(const Character& character, const State& state, int tick_rate) {
  const TransitionRecord* newest = newest_base_record(character.graph, state);
  if (newest == nullptr) {
    return 0;
  }
  const TransitionRecord& record = *newest;
  const auto age = static_cast<float>(static_cast<std::uint16_t>(state.clock - record.clock));
  const float ticks =
      character.graph.transitions[record.transition].seconds * static_cast<float>(tick_rate);
  return age < ticks ? 1 - age / ticks : 0;
}

void add_clip_weights(Sheet& sheet, const TickRows& rows) {
  std::map<std::uint16_t, std::vector<double>> weights;
  std::size_t blended = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    // A step in hit-stop blends nothing, and the pose stays as it was.
    blended = rows[row].trace->blend.clip_count > 0 ? row : blended;
    const BlendTrace& blend = rows[blended].trace->blend;
    for (const PlayedClip& played : std::span(blend.clips).first(blend.clip_count)) {
      weights[played.clip].resize(rows.size());
      weights[played.clip][row] += played.weight;
    }
  }
  for (const auto& [clip, column] : weights) {
    sheet.add("clip." + std::to_string(clip), column, kCoarseStep);
  }
}

Sheet tick_sheet(const Character& character, const TickRows& rows, int tick_rate) {
  Sheet sheet;
  sheet.add("at", rows, kTimeStep, [](const TickRow& row) { return row.at; });
  add_positions(sheet, "", rows, [](const TickRow& row) { return row.state->position; });
  sheet.add("speed", rows, kCoarseStep, [](const TickRow& row) {
    return length(horizontal(metres_per_second(row.state->velocity)));
  });
  sheet.add("state", rows, kWhole, [](const TickRow& row) { return row.state->state; });
  sheet.add("blend", rows, kCoarseStep,
            [&](const TickRow& row) { return blend_left(character, *row.state, tick_rate); });
  sheet.add("buttons", rows, kWhole, [](const TickRow& row) { return row.state->input.buttons; });
  sheet.add("stick", rows, kCoarseStep, [](const TickRow& row) {
    const Input& input = row.state->input;
    const Vec3 stick{static_cast<float>(input.stick_right), 0,
                     static_cast<float>(input.stick_forward)};
    return std::min(length(stick) / kFullStick, 1.0F);
  });

  if (rows.front().trace != nullptr) {
    sheet.add("rootSpeed", rows, kCoarseStep,
              [](const TickRow& row) { return length(horizontal(row.trace->root.velocity)); });
    add_clip_weights(sheet, rows);
  }
  return sheet;
}

Sheet frame_sheet(const std::vector<KeptFrame>& frames) {
  Sheet sheet;
  sheet.add("at", frames, kTimeStep, [](const KeptFrame& frame) { return frame.at; });
  sheet.add("clock", frames, kTimeStep, [](const KeptFrame& frame) { return frame.clock; });
  add_positions(sheet, "", frames, [](const KeptFrame& frame) { return frame.position; });
  sheet.add("yaw", frames, kFineStep, [](const KeptFrame& frame) { return frame.yaw; });
  sheet.add("cut", frames, kWhole, [](const KeptFrame& frame) { return frame.cut; });

  sheet.add("world", frames, kTimeStep, [](const KeptFrame& frame) { return frame.world; });
  add_positions(sheet, "ride.", frames,
                [](const KeptFrame& frame) { return Position{} + frame.ride; });
  sheet.add("ride.yaw", frames, kFineStep, [](const KeptFrame& frame) { return frame.ride_yaw; });
  return sheet;
}

void add_plants(const std::vector<KeptPlant>& plants, Track& track, Pack& pack) {
  if (plants.empty()) {
    return;
  }
  double total = 0;
  for (const KeptPlant& plant : plants) {
    total += plant.traced.cm;
    raise_to(track.figures.max_slide, plant.traced.cm);
  }
  track.figures.mean_slide = total / static_cast<double>(plants.size());

  Sheet sheet;
  sheet.add("at", plants, kTimeStep, [](const KeptPlant& plant) { return plant.from; });
  sheet.add("until", plants, kTimeStep, [](const KeptPlant& plant) { return plant.to; });
  sheet.add("cm", plants, kCoarseStep, [](const KeptPlant& plant) { return plant.traced.cm; });
  sheet.add("point", plants, kWhole, [](const KeptPlant& plant) { return plant.traced.point; });
  sheet.add("yaw", plants, kCoarseStep, [](const KeptPlant& plant) { return plant.yaw; });
  add_positions(sheet, "", plants, [](const KeptPlant& plant) { return plant.traced.from; });
  add_positions(sheet, "to.", plants, [](const KeptPlant& plant) { return plant.traced.to; });
  sheet.add("platform", plants, kWhole,
            [](const KeptPlant& plant) { return plant.traced.platform; });
  sheet.add("normal.x", plants, kCoarseStep, [](const KeptPlant& plant) { return plant.normal.x; });
  sheet.add("normal.z", plants, kCoarseStep, [](const KeptPlant& plant) { return plant.normal.z; });
  track.plants = pack.add(sheet);
}

void add_events(const CharacterRecord& record, int tick_rate, Track& track, Pack& pack) {
  const std::vector<std::string>& names = record.character->graph.triggers.events;
  std::vector<double> times;
  std::vector<double> indices;
  for (const auto& [at, step] : record.steps) {
    for (const std::string_view name : events_of(*record.character, tick_rate, step)) {
      times.push_back(at);
      indices.push_back(
          static_cast<double>(std::find(names.begin(), names.end(), name) - names.begin()));
    }
  }
  if (times.empty()) {
    return;
  }

  Sheet sheet;
  sheet.add("at", times, kTimeStep);
  sheet.add("name", indices, kWhole);
  track.events = pack.add(sheet);
  track.words["events"] = names;
}

void add_corrections(const std::vector<KeptCorrection>& corrections, Track& track, Pack& pack) {
  track.figures.corrections = static_cast<double>(corrections.size());
  for (const KeptCorrection& correction : corrections) {
    raise_to(track.figures.max_correction, correction.cm);
  }

  Sheet sheet;
  sheet.add("at", corrections, kTimeStep, [](const KeptCorrection& each) { return each.at; });
  sheet.add("cm", corrections, kCoarseStep, [](const KeptCorrection& each) { return each.cm; });
  sheet.add("expected", corrections, kWhole,
            [](const KeptCorrection& each) { return each.cause != CorrectionCause::kUnexplained; });
  sheet.add("met", corrections, kWhole, [](const KeptCorrection& each) {
    return each.cause == CorrectionCause::kHit       ? 1
           : each.cause == CorrectionCause::kContact ? 2
                                                     : 0;
  });
  track.corrections = pack.add(sheet);
}

}  // namespace

Sheet path_sheet(const World& world, PlatformId platform, const Cut& cut) {
  // A client shows the platforms ahead of its remote characters, by no more seconds than this.
  constexpr double kLead = 3;
  // A millimetre at the rim of a wide turntable.
  constexpr double kYawStep = 1.0 / 16384;

  struct Stop {
    double at = 0;
    Placement placement;
  };
  const int rate = cut.axis.tick_rate;
  std::vector<Stop> stops;
  for (Tick tick = cut.axis.zero + static_cast<std::int32_t>(cut.window.from * rate);
       cut.axis.at(tick) < cut.window.to + kLead; tick = tick + 1) {
    stops.push_back({cut.axis.at(tick), world.placement(platform, {{tick}, rate})});
  }

  Sheet sheet;
  sheet.add("at", stops, kTimeStep, [](const Stop& stop) { return stop.at; });
  add_positions(sheet, "", stops, [](const Stop& stop) { return stop.placement.position; });
  sheet.add("yaw", stops, kYawStep, [](const Stop& stop) { return stop.placement.yaw; });
  return sheet;
}

void add_series(const CharacterRecord& record, const CharacterRecord* authority, int tick_rate,
                Track& track, Pack& pack) {
  const TickRows server = authority != nullptr ? tick_rows(*authority) : TickRows{};
  // An owner's figure is its prediction's error, and an observer's is that of what it displayed.
  const auto error = [&](double at, Position position, bool counts) {
    const double cm = error_cm(server, at, position, tick_rate);
    raise_to(track.figures.max_error, counts ? cm : kMissing);
    return cm;
  };

  if (const TickRows rows = tick_rows(record); !rows.empty()) {
    Sheet sheet = tick_sheet(*record.character, rows, tick_rate);
    sheet.add("error", rows, kCoarseStep,
              [&](const TickRow& row) { return error(row.at, row.state->position, record.owned); });
    track.ticks = pack.add(sheet);
  }
  if (!record.frames.empty()) {
    Sheet sheet = frame_sheet(record.frames);
    sheet.add("error", record.frames, kCoarseStep, [&](const KeptFrame& frame) {
      return error(frame.at, frame.position + -frame.ride, !record.owned);
    });
    track.frames = pack.add(sheet);
  }
  track.poses = record.packed_poses;

  add_events(record, tick_rate, track, pack);
  add_plants(record.plants, track, pack);
  if (record.owned) {
    add_corrections(record.corrections, track, pack);
  }
  if (!record.waits.empty()) {
    const std::set<double> waits(record.waits.begin(), record.waits.end());
    Sheet sheet;
    sheet.add("at", waits, kTimeStep, [](double at) { return at; });
    track.waits = pack.add(sheet);
  }
}

}  // namespace surefoot::report
