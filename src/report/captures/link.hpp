// What became of the packets between one client and the server.
#pragma once

#include "report/captures/peer_record.hpp"

namespace surefoot::report {

// Fills in `peer.down` and `peer.up`. `server` may have no packets.
void add_link(const PeerRecord& client, const PeerRecord& server, const Cut& cut, Peer& peer,
              Pack& pack);

}  // namespace surefoot::report
