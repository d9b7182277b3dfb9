#pragma once

#include "evidence/events.hpp"
#include "evidence/pose_evidence.hpp"
#include "match/hit_test.hpp"

namespace surefoot {

inline RewindEvent rewind_event(Party looker, Tick tick, const Seen& seen,
                                std::span<const Transform> joints) {
  const Sample& sample = seen.sample;
  return {looker,          tick,        seen.party,       sample.time,
          seen.as_claimed, sample.from, sample.to,        sample.fraction,
          seen.position,   seen.yaw,    hash_pose(joints)};
}

}  // namespace surefoot
