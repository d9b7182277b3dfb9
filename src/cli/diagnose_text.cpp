#include "cli/diagnose_text.hpp"

#include <algorithm>
#include <numeric>

#include "cli/output.hpp"

namespace surefoot {
namespace {

constexpr std::size_t kLineWidth = 96;
constexpr std::size_t kLabelWidth = 15;
// The rest are in --json.
constexpr std::size_t kDefectsInFull = 3;
constexpr std::size_t kRowsShown = 8;

// Prints `text` wrapped at spaces, with `label` in a margin of `margin` columns.
void print_wrapped(std::string_view label, std::size_t margin, const std::string& text) {
  const std::string safe = printable(text);
  std::string_view rest = safe;
  const std::size_t room = kLineWidth - margin;

  while (!rest.empty()) {
    const std::size_t end = rest.size() <= room ? rest.size() : rest.rfind(' ', room);
    fmt::print("{:{}}{}\n", label, margin, rest.substr(0, end));
    rest.remove_prefix(end < rest.size() ? end + 1 : rest.size());
    label = "";
  }
}

void print_list(std::string_view label, const std::vector<std::string>& items) {
  for (const std::string& item : items) {
    print_wrapped(label, kLabelWidth + 2, item);
    label = "";
  }
}

std::string moment_text(const Moment& moment) {
  if (moment.tick) {
    return fmt::format("tick {}", *moment.tick);
  }
  return moment.seconds ? fmt::format("{:.3f} s", *moment.seconds) : "";
}

std::string headline(const Incident& incident) {
  std::string text(stage_name(incident.stage));
  if (incident.first.tick || incident.first.seconds) {
    text += " at " + moment_text(incident.first);
  }
  if (!incident.character.empty()) {
    text += ", character " + incident.character;
  }
  if (!incident.culprit.empty()) {
    text += ", on " + incident.culprit;
  }
  return printable(text);
}

void print_incident(const Incident& incident) {
  fmt::print("{}\n\n", headline(incident));
  print_wrapped("", 2, incident.explanation);
  fmt::print("\n");

  std::vector<std::string> values;
  for (const PeerValue& side : incident.values) {
    values.push_back(fmt::format("{}: {}", side.peer, side.value));
  }
  std::vector<std::string> before;
  for (const Precursor& event : incident.before) {
    before.push_back(fmt::format("{}, {}: {}", moment_text(event.at), event.peer, event.text));
  }
  std::string open;
  for (const Stage stage : incident.not_ruled_out) {
    open += fmt::format("{}{}", open.empty() ? "" : ", ", stage_name(stage));
  }

  print_list("  field", {incident.field});
  print_list("  values", values);
  if (incident.count > 1) {
    print_list("  seen", {fmt::format("{} times, the last at {}", incident.count,
                                      moment_text(incident.last))});
  }
  print_list("  just before", before);
  print_list("  followed", incident.followed);
  print_list("  not ruled out", {open});
  print_list("  check next", incident.next);
}

Row brief(const Incident& incident) {
  std::string cause(excuse_name(incident.excuse));
  std::replace(cause.begin(), cause.end(), '_', ' ');
  return {"",
          incident.is_defect() ? std::string(stage_name(incident.stage)) : cause,
          moment_text(incident.first),
          incident.character.empty() ? "" : "character " + incident.character,
          incident.culprit,
          incident.is_defect() || incident.followed.empty() ? incident.field
                                                            : incident.followed.front()};
}

void print_briefly(std::string_view title, std::vector<Row> rows, std::uint64_t total) {
  if (rows.empty()) {
    return;
  }

  rows.resize(std::min(rows.size(), kRowsShown));
  fmt::print("\n{} ({})\n", title, total);
  print_table(rows);
  if (total > rows.size()) {
    fmt::print("  and {} more\n", total - rows.size());
  }
}

Row with_cause_names(Row row) {
  for (std::size_t cause = 0; cause < kSlideCauses; ++cause) {
    row.emplace_back(slide_cause_name(static_cast<SlideCause>(cause)));
  }
  return row;
}

Row with_shares(Row row, double total, const SlideShares& shares) {
  row.push_back(fmt::format("{:.1f}", total));
  for (const double cm : shares) {
    row.push_back(fmt::format("{:.1f}", cm));
  }
  return row;
}

void print_worst_plants(const SlideBreakdown& slide) {
  std::vector<Row> rows{with_cause_names({"", "time", "tick", "point", "state", "cm"})};
  for (const SlidPlant& plant : slide.worst) {
    rows.push_back(
        with_shares({"", fmt::format("{:.2f} s", plant.at.seconds.value_or(0)),
                     std::to_string(plant.at.tick.value_or(0)), plant.point, plant.state},
                    plant.cm, plant.by_cause));
  }
  fmt::print("\nIts worst plants\n");
  print_table(rows);
}

void print_slides(std::vector<SlideBreakdown> slides) {
  if (slides.empty()) {
    return;
  }

  std::stable_sort(slides.begin(), slides.end(),
                   [](const auto& a, const auto& b) { return a.total_cm > b.total_cm; });
  // Nobody sees the server's feet, and with no IK they always slide the most.
  std::stable_partition(slides.begin(), slides.end(),
                        [](const SlideBreakdown& slide) { return slide.role != "server"; });
  const std::size_t left_out = slides.size() - std::min(slides.size(), kRowsShown);
  slides.resize(slides.size() - left_out);

  std::vector<Row> rows{with_cause_names({"", "peer", "character", "role", "plants", "total"})};
  rows.front().emplace_back("IK hid");
  for (const SlideBreakdown& slide : slides) {
    Row row =
        with_shares({"", slide.peer, slide.character, slide.role, std::to_string(slide.plants)},
                    slide.total_cm, slide.by_cause);
    row.push_back(
        fmt::format("{:.1f}", std::accumulate(slide.hidden.begin(), slide.hidden.end(), 0.0)));
    rows.push_back(std::move(row));
  }

  fmt::print("\nFoot slide in cm, the most first and the server last\n");
  print_table(rows);
  if (left_out > 0) {
    fmt::print("  and {} more, in --json\n", left_out);
  }

  fmt::print("\n");
  print_wrapped("", 2, slides.front().explanation);
  print_worst_plants(slides.front());
}

}  // namespace

void print_diagnosis(const Diagnosis& diagnosis) {
  if (diagnosis.verdict() == nullptr) {
    fmt::print("none\n\n");
    print_wrapped("", 2, diagnosis.explanation());
  }

  std::size_t in_full = 0;
  std::vector<Row> defects;
  std::vector<Row> expected;
  for (const Incident& incident : diagnosis.incidents) {
    if (incident.is_defect() && in_full < kDefectsInFull) {
      fmt::print("{}", in_full++ == 0 ? "" : "\nAlso: ");
      print_incident(incident);
    } else {
      (incident.is_defect() ? defects : expected).push_back(brief(incident));
    }
  }
  print_briefly("Other defects", std::move(defects), diagnosis.defects - in_full);
  print_briefly("Expected mispredictions", std::move(expected), diagnosis.expected);
  print_slides(diagnosis.slides);

  if (!diagnosis.notes.empty() || !diagnosis.clock_offsets.empty()) {
    fmt::print("\nNotes\n");
  }
  for (const ClockOffset& offset : diagnosis.clock_offsets) {
    print_wrapped("  -", 4,
                  fmt::format("Add {:+.4f} s to the clock of {} to get that of {}.", offset.seconds,
                              offset.peer, offset.reference));
  }
  for (const std::string& note : diagnosis.notes) {
    print_wrapped("  -", 4, note);
  }
}

}  // namespace surefoot
