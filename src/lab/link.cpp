#include "lab/link.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "math/scalar.hpp"

namespace surefoot {
namespace {

constexpr int kSpikesPerDrop = 3;

// Puts the earliest arrival at the front of a heap, and keeps ties in the order sent.
constexpr auto kArrivesLater = [](const auto& one, const auto& other) {
  return std::tie(one.arrival, one.order) > std::tie(other.arrival, other.order);
};

// When a packet that would come at `arrival` does come, if at all. The first spike starts one
// period into the match.
std::optional<double> after_spikes(const NetworkProfile& profile, double arrival) {
  if (profile.spike_period <= 0) {
    return arrival;
  }

  const std::int64_t spike = floor_to_int(arrival / profile.spike_period);
  const double end = static_cast<double>(spike) * profile.spike_period + profile.spike_length;
  if (spike <= 0 || arrival >= end) {
    return arrival;
  }
  return spike % kSpikesPerDrop == 0 ? std::nullopt : std::optional(end);
}

// Gilbert's model: a run of losses ends with chance 1 / burst, and starts as often as makes up
// the share. Independent losses already come in runs of 1 / (1 - loss), so no run is shorter.
double chance_of_loss(const NetworkProfile& profile, bool losing) {
  if (profile.burst * (1 - profile.loss) <= 1) {
    return profile.loss;
  }
  return losing ? 1 - 1 / profile.burst : profile.loss / (profile.burst * (1 - profile.loss));
}

}  // namespace

std::optional<NetworkProfile> network_profile(std::string_view name) {
  if (name == "perfect") {
    return NetworkProfile{};
  }
  if (name == "broadband") {
    return NetworkProfile{.round_trip = 0.040, .jitter = 0.005, .loss = 0.005};
  }
  if (name == "bad") {
    return NetworkProfile{
        .round_trip = 0.150, .jitter = 0.030, .loss = 0.05, .burst = 3, .duplicates = 0.01};
  }
  if (name == "spike") {
    return NetworkProfile{.round_trip = 0.080,
                          .jitter = 0.010,
                          .loss = 0.02,
                          .spike_period = 5,
                          .spike_length = 0.350};
  }
  return std::nullopt;
}

Link::Link(const NetworkProfile& profile, Random random) : profile_(profile), random_(random) {}

void Link::send(std::span<const std::byte> packet, double now) {
  losing_ = random_.chance(chance_of_loss(profile_, losing_));
  if (losing_) {
    return;
  }

  const int copies = random_.chance(profile_.duplicates) ? 2 : 1;
  for (int copy = 0; copy < copies; ++copy) {
    const double jitter = (2 * random_.unit() - 1) * profile_.jitter;
    const double delay = std::max(profile_.round_trip / 2 + jitter, 0.0);
    if (const std::optional<double> arrival = after_spikes(profile_, now + delay)) {
      in_flight_.push_back({*arrival, sent_++, Packet(packet.begin(), packet.end()), now});
      std::push_heap(in_flight_.begin(), in_flight_.end(), kArrivesLater);
    }
  }
}

double Link::next_arrival() const {
  return in_flight_.empty() ? std::numeric_limits<double>::infinity()
                            : std::max(in_flight_.front().arrival, held_until_);
}

std::optional<Packet> Link::receive(double now) {
  if (in_flight_.empty() || next_arrival() > now) {
    return std::nullopt;
  }

  last_delay_ = next_arrival() - in_flight_.front().sent_at;
  std::pop_heap(in_flight_.begin(), in_flight_.end(), kArrivesLater);
  Packet bytes = std::move(in_flight_.back().bytes);
  in_flight_.pop_back();
  return bytes;
}

}  // namespace surefoot
