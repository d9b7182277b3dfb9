// What is said of characters that meet.
#pragma once

#include <string>

#include "diagnose/captures/rerun.hpp"

namespace surefoot::diagnosing {

std::string instant_text(TickTime time);
std::string bracket_text(const RewindEvent& rewind);
std::string root_text(const RewindEvent& rewind);
std::string hit_costs_text(std::uint64_t lost, std::uint64_t unseen);

struct PeerRewind {
  const std::string& peer;
  const RewindEvent& rewind;
};

// Each completes an incident whose place is known. `difference` has the server's value first.
void describe_rewind(Incident& incident, const Difference& difference, const PeerRewind& server,
                     const PeerRewind& owner);
void describe_meeting(Incident& incident, const Difference& difference, const std::string& server,
                      const std::string& owner);
// For an incident that describe_pose() has given its values.
void describe_rewound_pose(Incident& incident, const RewindEvent& rewind);

}  // namespace surefoot::diagnosing
