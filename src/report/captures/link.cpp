#include "report/captures/link.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace surefoot::report {
namespace {

// A packet is late if it took this many seconds more than the median of those around it.
constexpr double kLateSeconds = 0.05;
// Few enough that the two clocks do not drift apart over them, and more than a spike holds.
constexpr std::size_t kPacketsInMedian = 600;
// A longer gap in the sequence is a new connection, and no loss.
constexpr std::int32_t kLongestGap = 4096;

enum Fate : std::uint8_t { kArrived, kLate, kLost, kUnseen };

struct Flight {
  double at = 0;
  double bytes = kMissing;
  double sent = kMissing;  // each on its own peer's clock
  double received = kMissing;
  Fate fate = kUnseen;
  double round_trip = kMissing;
  double confirmed = kMissing;
};

// Both ends know a packet by this. Only 16 bits of a client's sequence are sent.
using PacketName = std::tuple<std::uint32_t, std::uint16_t>;

PacketName name_of(const PacketEvent& packet) {
  return {packet.tick.value, static_cast<std::uint16_t>(packet.sequence)};
}

bool is_sent(const TimedPacket& packet) {
  return packet.event.fate == PacketFate::kSent;
}

// A client's capture does not say which of the server's connections it was. It is the one that
// brought the most of its packets.
std::optional<std::uint16_t> connection_of(const PeerRecord& client, const PeerRecord& server) {
  std::set<std::tuple<PacketName, std::uint32_t>> sent;
  for (const TimedPacket& packet : client.packets) {
    if (is_sent(packet)) {
      sent.emplace(name_of(packet.event), packet.event.bytes);
    }
  }

  std::map<std::uint16_t, int> votes;
  for (const TimedPacket& packet : server.packets) {
    if (!is_sent(packet)) {
      votes[packet.event.client] +=
          sent.contains({name_of(packet.event), packet.event.bytes}) ? 1 : -1;
    }
  }
  const auto best = std::max_element(votes.begin(), votes.end(),
                                     [](auto a, auto b) { return a.second < b.second; });
  return best != votes.end() ? std::optional(best->first) : std::nullopt;
}

// With no word from the sender, a gap in the sequence shows a loss.
void add_gaps(const std::map<PacketName, Flight>& known, std::vector<Flight>& flights) {
  const std::pair<const PacketName, Flight>* last = nullptr;
  for (const auto& entry : known) {
    const std::int32_t gap =
        last != nullptr
            ? static_cast<std::int16_t>(std::get<1>(entry.first) - std::get<1>(last->first))
            : 0;
    for (std::int32_t lost = 1; lost < gap && gap < kLongestGap; ++lost) {
      const double span = entry.second.at - last->second.at;
      flights.push_back({.at = last->second.at + span * lost / gap, .fate = kLost});
    }
    last = &entry;
  }
}

// In order of time. A packet's time is its tick's.
std::vector<Flight> flights_of(std::span<const TimedPacket> sender,
                               std::span<const TimedPacket> receiver, const Axis& axis) {
  std::map<PacketName, Flight> known;
  const auto flight_of = [&](const PacketEvent& packet) -> Flight& {
    Flight& flight = known[name_of(packet)];
    flight.at = axis.at(packet.tick);
    flight.bytes = packet.bytes;
    return flight;
  };

  for (const TimedPacket& packet : sender) {
    if (is_sent(packet)) {
      flight_of(packet.event).sent = packet.clock;
    }
  }
  for (const TimedPacket& packet : receiver) {
    if (!is_sent(packet) && flight_of(packet.event).fate == kUnseen) {
      flight_of(packet.event).received = packet.clock;
      flight_of(packet.event).fate = packet.event.fate == PacketFate::kStale ? kLate : kArrived;
    }
  }

  std::vector<Flight> flights;
  flights.reserve(known.size());
  for (const auto& [name, flight] : known) {
    flights.push_back(flight);
  }
  if (sender.empty()) {
    add_gaps(known, flights);
  }
  std::stable_sort(flights.begin(), flights.end(),
                   [](const Flight& a, const Flight& b) { return a.at < b.at; });
  return flights;
}

// Those before the first arrival and after the last may have come outside the receiver's capture.
void mark_lost(std::vector<Flight>& flights) {
  const auto arrived = [](const Flight& flight) { return !std::isnan(flight.received); };
  const auto first = std::find_if(flights.begin(), flights.end(), arrived);
  const auto last = std::find_if(flights.rbegin(), flights.rend(), arrived).base();
  for (auto flight = first; flight < last; ++flight) {
    flight->fate = flight->fate == kUnseen ? kLost : flight->fate;
  }
}

void mark_late(std::span<Flight> flights) {
  const auto transit = [](const Flight& flight) {
    return flight.received - (std::isnan(flight.sent) ? flight.at : flight.sent);
  };
  std::vector<double> transits;
  for (const Flight& flight : flights) {
    if (flight.fate == kArrived) {
      transits.push_back(transit(flight));
    }
  }
  std::sort(transits.begin(), transits.end());

  for (Flight& flight : flights) {
    if (flight.fate == kArrived && transit(flight) > transits[transits.size() / 2] + kLateSeconds) {
      flight.fate = kLate;
    }
  }
}

void judge(std::vector<Flight>& flights) {
  mark_lost(flights);
  const std::size_t parts = std::max<std::size_t>(flights.size() / kPacketsInMedian, 1);
  for (std::size_t part = 0; part < parts; ++part) {
    const std::size_t first = flights.size() * part / parts;
    mark_late(std::span(flights).subspan(first, flights.size() * (part + 1) / parts - first));
  }
}

// The offset between the clocks cancels in the sum of a transit each way.
void add_round_trips(const std::vector<Flight>& ups, std::vector<Flight>& downs, int tick_rate) {
  // The server stamps an arrival with the start of the tick that it came in.
  const double stamped_early = 0.5 / tick_rate;
  double up_transit = kMissing;
  auto up = ups.begin();
  for (Flight& down : downs) {
    for (; up != ups.end() && up->at <= down.at; ++up) {
      up_transit = std::isnan(up->received - up->sent) ? up_transit : up->received - up->sent;
    }
    down.round_trip = std::max(up_transit + stamped_early + down.received - down.sent, 0.0);
  }
}

void add_confirmations(const PeerRecord& client, std::vector<Flight>& ups) {
  std::map<double, double> earliest;  // when a state at or after each tick first came
  double soonest = std::numeric_limits<double>::infinity();
  std::for_each(client.confirmations.rbegin(), client.confirmations.rend(), [&](const auto& entry) {
    earliest[entry.first] = soonest = std::min(soonest, entry.second);
  });

  for (Flight& up : ups) {
    const auto found = earliest.lower_bound(up.at);
    if (found != earliest.end() && found->second >= up.sent) {
      up.confirmed = found->second - up.sent;
    }
  }
}

SheetPlace pack_flights(std::vector<Flight> flights, const Window& window, Pack& pack) {
  std::erase_if(flights, [&](const Flight& flight) { return !window.holds(flight.at); });

  Sheet sheet;
  sheet.add("at", flights, kTimeStep, [](const Flight& each) { return each.at; });
  sheet.add("bytes", flights, kWhole, [](const Flight& each) { return each.bytes; });
  sheet.add("lost", flights, kWhole, [](const Flight& each) { return each.fate == kLost; });
  sheet.add("late", flights, kWhole, [](const Flight& each) { return each.fate == kLate; });
  sheet.add("roundTrip", flights, kWhole,
            [](const Flight& each) { return 1000 * each.round_trip; });
  sheet.add("confirmed", flights, kWhole, [](const Flight& each) { return 1000 * each.confirmed; });
  return pack.add(sheet);
}

}  // namespace

void add_link(const PeerRecord& client, const PeerRecord& server, const Cut& cut, Peer& peer,
              Pack& pack) {
  const std::optional<std::uint16_t> connection = connection_of(client, server);
  std::vector<TimedPacket> far_end;
  std::copy_if(server.packets.begin(), server.packets.end(), std::back_inserter(far_end),
               [&](const TimedPacket& packet) { return packet.event.client == connection; });

  std::vector<Flight> downs = flights_of(far_end, client.packets, cut.axis);
  std::vector<Flight> ups = flights_of(client.packets, far_end, cut.axis);
  judge(downs);
  judge(ups);
  add_round_trips(ups, downs, cut.axis.tick_rate);
  add_confirmations(client, ups);

  peer.down = pack_flights(std::move(downs), cut.window, pack);
  peer.up = pack_flights(std::move(ups), cut.window, pack);
}

}  // namespace surefoot::report
