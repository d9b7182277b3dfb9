#include "asset/character.hpp"
#include "capture/csv.hpp"
#include "capture/export.hpp"
#include "math/vector.hpp"

namespace surefoot {
namespace {

constexpr std::array kPointNames{"hip", "knee", "ankle", "heel", "ball"};

std::string frame_header_row() {
  CsvRow row;
  row.word("peer,character,time");
  row.axes("root.");
  for (const char* side : kSideNames) {
    for (const char* point : kPointNames) {
      row.axes(fmt::format("{}_{}.", side, point));
    }
  }
  row.word("root.yaw,tick,owned,teleported,extrapolated");
  row.word("left_heel.marked,left_ball.marked,right_heel.marked,right_ball.marked");
  return row.finish();
}

std::string frame_row(const CaptureReader& capture, const FrameEvent& frame, double time) {
  CsvRow row;
  row.name(capture.header().peer);
  row.exact(frame.subject.id.slot);
  row.rounded(time);
  row.point(frame.position, {});

  const bool has_legs = !capture.assets().characters[frame.subject.kind]->rig.legs.empty();
  for (const LegPoints& leg : frame.after_ik) {
    for (const Vec3 point : {leg.hip, leg.knee, leg.ankle, leg.heel, leg.ball}) {
      if (has_legs) {
        row.point(frame.position, turned(point, frame.yaw));
      } else {
        row.blanks(3);
      }
    }
  }

  row.rounded(frame.yaw);
  const TickTime shown = shown_time(frame);
  row.rounded(shown.tick.value + static_cast<double>(shown.fraction));
  for (const bool flag : {frame.owned, frame.teleported, frame.extrapolated}) {
    row.word(flag ? "1" : "0");
  }
  for (std::size_t point = 0; point < kContactPoints; ++point) {
    row.word((frame.contacts >> point & 1U) != 0 ? "1" : "0");
  }
  return row.finish();
}

}  // namespace

Result<void> export_frames(CaptureReader& capture, const RowSink& sink) {
  sink(frame_header_row());

  std::optional<double> start;
  return for_each_event(capture, [&](const Event& event) {
    if (const auto* frame = std::get_if<FrameEvent>(&event.body)) {
      start = start.value_or(event.time);
      sink(frame_row(capture, *frame, event.time - *start));
    }
  });
}

}  // namespace surefoot
