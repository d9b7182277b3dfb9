#include "report/captures/plan.hpp"

#include "report/runs.hpp"

namespace surefoot::report {
namespace {

// Characters times peers times ticks. Packing that many takes about 1.5 GB of memory.
constexpr double kMaxCharacterTicks = 2.5e6;

// Joints times poses in a whole report. Each takes about two bytes of the page.
constexpr double kJointAllowance = 2.4e6;

// The first that fits is taken. Below the last, a stride can no longer be made out.
constexpr std::array<PoseRates, 5> kRates{{{60, 60}, {60, 30}, {30, 30}, {30, 15}, {20, 10}}};

struct Survey {
  std::optional<State> first;
  std::int32_t ticks = 0;
  std::map<std::uint16_t, std::size_t> joints;  // by slot
};

// The state that the event starts from and the tick that it reaches, if it has them.
std::optional<std::pair<const State*, Tick>> progress_in(const Event& event) {
  if (const auto* step = std::get_if<StepEvent>(&event.body)) {
    return std::pair(&step->before, step->after.tick);
  }
  if (const auto* decoded = std::get_if<DecodedEvent>(&event.body)) {
    return std::pair(&decoded->state, decoded->state.tick);
  }
  return std::nullopt;
}

Result<Survey> survey(CaptureReader& capture) {
  Survey found;
  const auto note = [&](const Event& event) {
    if (const auto progress = progress_in(event)) {
      const Subject& subject = *subject_of(event);
      found.first = found.first.value_or(*progress->first);
      found.ticks = std::max(found.ticks, progress->second - found.first->tick);
      found.joints[subject.id.slot] =
          joint_names(*capture.assets().characters[subject.kind]).size();
    }
  };
  return for_each_event(capture, note).map([&] { return found; });
}

PoseRates rates_for(const Survey& found, double peers, double seconds, double allowance) {
  double joints = 0;
  for (const auto& [slot, count] : found.joints) {
    joints += static_cast<double>(count);
  }

  for (const PoseRates& rates : kRates) {
    // Two peers at most simulate a character: the server and its owner.
    const double poses =
        std::min(peers, 2.0) * rates.simulated + std::max(peers - 2, 0.0) * rates.remote;
    if (joints * poses * seconds <= allowance) {
      return rates;
    }
  }
  return kRates.back();
}

}  // namespace

Result<Plan> plan_run(CaptureReader& lead, std::size_t peer_count, Window window,
                      std::size_t run_count) {
  const Result<Survey> found = survey(lead);
  if (!found) {
    return error_of(found);
  }
  if (found->ticks == 0) {
    return fail("{}: no character moves through a tick in it; record for longer", lead.name());
  }

  const Axis axis{found->first->tick, lead.header().tick_rate};
  const Result<Window> span = shown_span(window, axis.at(axis.zero + found->ticks), lead.name());
  if (!span) {
    return error_of(span);
  }

  const double seconds = span->to - span->from;
  const auto peers = static_cast<double>(peer_count);
  const double longest =
      kMaxCharacterTicks / (peers * static_cast<double>(found->joints.size()) * axis.tick_rate);
  if (seconds > longest) {
    return fail(
        "{}: {:.0f} s of {} characters on {} peers is too much for one page; choose up to {:.0f} s "
        "with --from and --to, or name fewer captures",
        lead.name(), seconds, found->joints.size(), peer_count, longest - 0.5);
  }

  const double allowance = kJointAllowance / static_cast<double>(run_count);
  return Plan{{axis, *span, rates_for(*found, peers, seconds, allowance)}, found->first->position};
}

}  // namespace surefoot::report
