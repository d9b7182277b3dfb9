// Turns what one peer knew of one character into the sheets of its track.
#pragma once

#include <set>

#include "report/captures/peer_record.hpp"

namespace surefoot::report {

template <typename Rows, typename Read>
void add_positions(Sheet& sheet, const std::string& prefix, const Rows& rows, const Read& read) {
  sheet.add(prefix + "x", rows, kLengthStep, [&](auto& row) { return read(row).x * kLengthStep; });
  sheet.add(prefix + "y", rows, kLengthStep, [&](auto& row) { return read(row).y * kLengthStep; });
  sheet.add(prefix + "z", rows, kLengthStep, [&](auto& row) { return read(row).z * kLengthStep; });
}

// `authority` is the server's record of the same character. It is null for the server's own track,
// and if the server has none.
void add_series(const CharacterRecord& record, const CharacterRecord* authority, int tick_rate,
                Track& track, Pack& pack);
void add_ledgers(const CharacterRecord& record, const CharacterRecord* authority, Track& track,
                 Pack& pack);

void add_attacks(const CharacterRecord& record, int tick_rate, Track& track, Pack& pack);
// `keys` are the run's characters, and the first of `peers` is the server.
void add_rewinds(const CharacterRecord& record, const std::set<CharacterKey>& keys,
                 const Axis& axis, Track& track, Pack& pack);
std::vector<ShownHit> hits_of(std::span<const PeerRecord> peers, const std::set<CharacterKey>& keys,
                              const Axis& axis);

// Where a platform is on each tick of the window, and a little beyond.
Sheet path_sheet(const World& world, PlatformId platform, const Cut& cut);

}  // namespace surefoot::report
