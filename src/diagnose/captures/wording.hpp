// What is said of each kind of finding.
#pragma once

#include <string>
#include <vector>

#include "diagnose/captures/alignment.hpp"
#include "diagnose/captures/display_checks.hpp"
#include "diagnose/captures/rerun.hpp"

namespace surefoot::diagnosing {

// "a, b and c"
std::string listed(const std::vector<std::string>& items);
std::string content_text(const CaptureHeader& header);
std::vector<std::string> advice_for(Stage stage);

// Each completes an incident whose place is known. Peers are in the order of the values.
void describe_departure(Incident& incident, const Difference& difference);
void describe_disagreement(Incident& incident, const Difference& difference,
                           const std::string& server, const std::string& owner);
void describe_input(Incident& incident, const Difference& difference, const std::string& server,
                    const std::string& owner);
void describe_input_shift(Incident& incident, int ticks);
void describe_codec(Incident& incident, const Difference& difference, const std::string& source,
                    const DecodedEvent& decoded, const std::string& decoder);
void describe_encoding(Incident& incident, const Difference& difference);
void describe_pose(Incident& incident, std::uint64_t recorded, std::uint64_t recomputed);
void describe_stray_root(Incident& incident, const Stray& stray);
void describe_slip(Incident& incident, const FootCheck::Slip& slip);
// For a correction that nothing on record explains. `difference` has the server's value first.
void describe_correction(Incident& incident, const Difference& difference, const std::string& owner,
                         bool has_server_steps);

Excuse excuse_for(CorrectionCause cause);
// `struck` is when the server's steps show that it was hit.
Incident excused_incident(const CaptureReader& first, const CaptureReader& owner,
                          const CorrectionEvent& event, std::optional<Tick> struck);
Incident tick_rate_incident(const CaptureReader& first, const CaptureReader& second);
Incident tick_shift_incident(const CaptureReader& first, const CaptureReader& second,
                             const TickShift& shift);

}  // namespace surefoot::diagnosing
