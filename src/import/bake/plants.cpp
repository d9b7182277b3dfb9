#include "import/bake/plants.hpp"

namespace surefoot::baking {
namespace {

// A loop that stays in place steps only if each foot is up for this share of it.
constexpr float kMarchingShare = 0.2F;

struct Landing {
  Key key = 0;
  std::size_t leg = 0;
  Key swing = 0;  // how long the foot was up before it
};

// Of a loop, in order of time. Empty unless both feet step.
std::vector<Landing> landings_of(const Draft& draft, const Contacts& contacts) {
  std::vector<Landing> landings;
  for (std::size_t leg = 0; leg < kLegCount; ++leg) {
    const std::vector<bool> stance = stance_of(contacts, leg);
    const std::vector<Run> runs = runs_of(stance, true);
    const float up = seconds_of(draft, std::count(stance.begin(), stance.end(), false));
    if (runs.empty() || up <= (root_moves(draft) ? 0 : kMarchingShare * draft.seconds)) {
      return {};
    }

    Key lifted = runs.back().last - draft.spans();
    for (const Run& run : runs) {
      landings.push_back({run.first, leg, run.first - lifted});
      lifted = run.last;
    }
  }

  std::stable_sort(landings.begin(), landings.end(),
                   [](const Landing& a, const Landing& b) { return a.key < b.key; });
  return landings;
}

// Where a foot lands twice running, the end of the longer swing is the step.
std::vector<Landing> alternating(const std::vector<Landing>& landings) {
  std::vector<Landing> steps;
  for (const Landing& landing : landings) {
    if (steps.empty() || steps.back().leg != landing.leg) {
      steps.push_back(landing);
    } else if (landing.swing > steps.back().swing) {
      steps.back() = landing;
    }
  }

  if (steps.size() % 2 == 1) {
    steps.erase(steps.front().swing < steps.back().swing ? steps.begin() : steps.end() - 1);
  }
  return steps;
}

}  // namespace

std::vector<float> plants_of(const Draft& draft, const Contacts& contacts) {
  std::vector<Landing> steps = alternating(landings_of(draft, contacts));
  if (!steps.empty() && steps.front().leg == 1) {
    steps.front().key += draft.spans();
    std::rotate(steps.begin(), steps.begin() + 1, steps.end());
  }

  std::vector<float> plants;
  plants.reserve(steps.size());
  for (const Landing& step : steps) {
    plants.push_back(seconds_of(draft, step.key));
  }

  // A hop lands on both feet at once, and has no left and right to keep in step.
  const bool hops = std::adjacent_find(plants.begin(), plants.end()) != plants.end();
  return hops ? std::vector<float>{} : plants;
}

}  // namespace surefoot::baking
