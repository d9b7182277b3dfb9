// Decides, from a first look at a run, what a report keeps of it.
#pragma once

#include "report/captures/peer_record.hpp"

namespace surefoot::report {

struct Plan {
  Cut cut;  // its window ends where the run does, at the latest
  Position start;
};

// `lead` is the server's capture if there is one, and one of `peer_count`.
Result<Plan> plan_run(CaptureReader& lead, std::size_t peer_count, Window window,
                      std::size_t run_count);

}  // namespace surefoot::report
