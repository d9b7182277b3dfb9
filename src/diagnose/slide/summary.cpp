#include "diagnose/slide/summary.hpp"

#include <algorithm>
#include <numeric>

namespace surefoot {
namespace {

constexpr std::size_t kWorstPlants = 3;
// Less than this for each plant cannot be seen.
constexpr double kVisibleCm = 0.1;

constexpr std::array<const char*, kContactPoints> kPointNames{"left_heel", "left_ball",
                                                              "right_heel", "right_ball"};
constexpr std::array kRoleNames{"owner", "remote", "server"};

struct Wording {
  const char* cause;
  const char* check;
};

// By SlideCause.
constexpr std::array<Wording, kSlideCauses> kWordings{{
    {"the stride not matching the capsule's speed",
     "the clips' root travel and foot contacts with `inspect`, and whether a wall, a knockback or "
     "a step of your own moves the capsule"},
    {"the body turning over a planted foot",
     "the state's `turn_rate`, or give it a clip that turns on the spot"},
    {"blends moving a planted foot",
     "the `blend` and `start` of the transitions into that state, and the parameters' `half_life` "
     "and `max_rate`"},
    {"corrections being smoothed away",
     "what caused the corrections, or for a remote character the gaps in its snapshots"},
    {"decoded animation that does not match the root that came with it",
     "how the phase and the parameters are sent; diagnose this capture with the server's"},
    {"the IK moving a foot that the animation did not",
     "whether the leg can reach, and whether anything else moves the feet after the pose"},
}};

std::size_t largest(const SlideShares& shares) {
  return std::max_element(shares.begin(), shares.end()) - shares.begin();
}

std::string explain(const SlideBreakdown& slide) {
  const auto plants = static_cast<double>(slide.plants);
  const double hidden = std::accumulate(slide.hidden.begin(), slide.hidden.end(), 0.0);
  std::string text = fmt::format("On {}, the feet of character {} slid {:.2f} cm a plant",
                                 slide.peer, slide.character, slide.total_cm / plants);

  if (slide.total_cm < kVisibleCm * plants && slide.worst.front().cm < 1) {
    text += ", too little to see.";
  } else {
    const std::size_t cause = largest(slide.by_cause);
    const SlidPlant& worst = slide.worst.front();
    text += fmt::format(", and at worst {:.1f} cm, in {}. {:.0f}% of it came from {}. Check {}.",
                        worst.cm, worst.state, 100 * slide.by_cause[cause] / slide.total_cm,
                        kWordings[cause].cause, kWordings[cause].check);
  }

  if (hidden >= kVisibleCm * plants) {
    const std::size_t cause = largest(slide.hidden);
    text +=
        fmt::format(" The IK hid another {:.1f} cm a plant, {:.0f}% of it from {}.",
                    hidden / plants, 100 * slide.hidden[cause] / hidden, kWordings[cause].cause);
  }
  return text;
}

}  // namespace

void SlideSummary::add(const TracedPlant& plant) {
  SlideBreakdown& total = totals_[{plant.subject.id.slot, plant.role}];
  ++total.plants;
  total.total_cm += plant.cm;
  for (std::size_t cause = 0; cause < kSlideCauses; ++cause) {
    total.by_cause[cause] += plant.by_cause[cause];
    total.hidden[cause] += plant.hidden[cause];
  }

  std::vector<SlidPlant>& worst = total.worst;
  const auto place = std::find_if(worst.begin(), worst.end(),
                                  [&](const SlidPlant& other) { return other.cm < plant.cm; });
  worst.insert(place,
               {.at = {plant.tick.value, plant.began},
                .point = kPointNames[plant.point],
                .state = std::string(state_name(*characters_[plant.subject.kind], plant.state)),
                .cm = plant.cm,
                .by_cause = plant.by_cause});
  worst.resize(std::min(worst.size(), kWorstPlants));
}

std::vector<SlideBreakdown> SlideSummary::breakdowns() const {
  std::vector<SlideBreakdown> slides;
  for (const auto& [key, total] : totals_) {
    SlideBreakdown& slide = slides.emplace_back(total);
    slide.peer = peer_;
    slide.character = std::to_string(key.first);
    slide.role = kRoleNames[static_cast<std::size_t>(key.second)];
    slide.explanation = explain(slide);
  }
  return slides;
}

Result<void> diagnose_slides(CaptureReader& capture, Diagnosis& diagnosis) {
  const CaptureHeader& header = capture.header();
  SlideSummary summary(header.peer, capture.assets().characters);
  PlantTracer tracer(header, capture.assets().characters, capture.world(),
                     [&](const TracedPlant& plant) { summary.add(plant); });

  Result<void> read = for_each_event(capture, [&](const Event& event) { tracer.record(event); });
  if (!read) {
    return read;
  }
  tracer.finish();

  const std::vector<SlideBreakdown> slides = summary.breakdowns();
  diagnosis.slides.insert(diagnosis.slides.end(), slides.begin(), slides.end());
  if (!slides.empty() && capture.world() == nullptr) {
    diagnosis.notes.push_back(fmt::format(
        "{} holds no level, so its feet were measured against level ground under the capsule.",
        header.peer));
  }
  if (tracer.is_blind_to_codec()) {
    diagnosis.notes.push_back(
        fmt::format("{} never had a remote's states for two ticks running, so any slide that the "
                    "codec caused there is counted as stride.",
                    header.peer));
  }
  return {};
}

}  // namespace surefoot
