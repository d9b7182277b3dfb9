// One direction of a simulated network path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "math/random.hpp"

namespace surefoot {

struct NetworkProfile {
  double round_trip = 0;  // seconds
  double jitter = 0;      // seconds either way of each one-way delay, which reorders packets
  double loss = 0;        // share of packets
  double burst = 1;       // mean length of a run of losses; 1 for independent losses
  double duplicates = 0;  // share of packets

  // Every `spike_period` seconds the path holds all packets for `spike_length`, then delivers
  // them at once. Every third time it drops them. A period of 0 means never.
  double spike_period = 0;
  double spike_length = 0;
};

// "perfect", "broadband", "bad" or "spike".
std::optional<NetworkProfile> network_profile(std::string_view name);

using Packet = std::vector<std::byte>;

class Link {
 public:
  Link(const NetworkProfile& profile, Random random);

  // `now` is in seconds from the match's start, and never goes back.
  void send(std::span<const std::byte> packet, double now);

  // When the next packet arrives; infinity if none is on its way.
  double next_arrival() const;

  // The next packet that has arrived by `now`.
  std::optional<Packet> receive(double now);

  // How long the last packet that was received took, in seconds.
  double last_delay() const { return last_delay_; }

  // For the packets that are sent from now on.
  void set_profile(const NetworkProfile& profile) { profile_ = profile; }

  // One spike: nothing arrives before `time`.
  void hold_until(double time) { held_until_ = time; }

 private:
  struct InFlight {
    double arrival = 0;
    std::uint64_t order = 0;
    Packet bytes;
    double sent_at = 0;
  };

  NetworkProfile profile_;
  Random random_;
  std::vector<InFlight> in_flight_;
  std::uint64_t sent_ = 0;
  bool losing_ = false;
  double held_until_ = 0;
  double last_delay_ = 0;
};

}  // namespace surefoot
