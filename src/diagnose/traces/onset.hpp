// What can be learnt from the rows around the first difference between two peers.
#pragma once

#include <optional>
#include <vector>

#include "diagnose/traces/pairing.hpp"

namespace surefoot::tracing {

// Indices into a pairing's spots.
struct Stretch {
  std::size_t calm = 0;  // from here to `first`, the peers agreed
  std::size_t first = 0;
  std::size_t last = 0;
};

// Where `channel` began to part by more than it ever had, if it had by `stretch.first`.
std::optional<std::size_t> faint_onset(const Pairing& pairing, const Channel& channel,
                                       const Stretch& stretch);

// The seconds to add to the client's clock to make the stretch agree, if any number does.
// `searches` allows a shift of any size, which takes a search of the whole path.
std::optional<double> find_shift(const Pairing& pairing, const std::vector<Channel>& channels,
                                 const Stretch& stretch, bool searches);

// Where root velocity alone would have taken a character.
struct RootPath {
  explicit RootPath(const Track& track);

  Path path;
  std::vector<double> doubt;  // metres up to each point, for what happened between rows
};

// How the peers moved on the ground plane while they first parted, in metres.
struct Parting {
  double seconds = 0;
  double growth = 0;        // of the gap between them
  double server_error = 0;  // from its root velocity, or from the client's if it logs none
  double client_error = 0;  // likewise
  double doubt = 0;         // an error below this is no error
};

// One of the root paths must be logged.
Parting measure_parting(const Pairing& pairing, const RootPath& server, const RootPath& client,
                        const Stretch& stretch);

}  // namespace surefoot::tracing
