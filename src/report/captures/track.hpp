// Turns what one peer knew of one character into the sheets of its track.
#pragma once

#include "report/captures/peer_record.hpp"

namespace surefoot::report {

// `authority` is the server's record of the same character. It is null for the server's own track,
// and if the server has none.
void add_series(const CharacterRecord& record, const CharacterRecord* authority, int tick_rate,
                Track& track, Pack& pack);
void add_ledgers(const CharacterRecord& record, const CharacterRecord* authority, Track& track,
                 Pack& pack);

// Where a platform is on each tick of the window, and a little beyond.
Sheet path_sheet(const World& world, PlatformId platform, const Cut& cut);

}  // namespace surefoot::report
