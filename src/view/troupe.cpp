#include "view/troupe.hpp"

namespace surefoot {

Troupe::Troupe(const Client& client, const ViewSettings& settings, ViewSeams* seams)
    : client_(client), settings_(settings), seams_(seams), events_(client.match()) {
  const MatchSettings& match = client.match();
  for (const CharacterPtr& character : match.characters) {
    gaits_.emplace_back(*character);
  }
  puppets_.resize(static_cast<std::size_t>(match.max_characters) * gaits_.size());
  displayed_.reserve(static_cast<std::size_t>(match.max_characters));
}

Puppet& Troupe::puppet_of(const Replica& replica) {
  std::unique_ptr<Puppet>& puppet = puppets_[replica.id.slot * gaits_.size() + replica.kind];
  if (!puppet) {
    puppet = std::make_unique<Puppet>(client_.match(), settings_, replica.kind,
                                      gaits_[replica.kind], seams_);
  }
  return *puppet;
}

std::span<const Displayed> Troupe::update(double now, std::optional<Position> camera) {
  // A broken clock must not poison every spring for good.
  constexpr double kLatestSeconds = 1e12;
  now_ = std::abs(now) < kLatestSeconds ? now : now_;

  world_clock_.advance(client_, now_);
  displayed_.clear();
  events_.begin_frame();
  for (const Replica& replica : client_.replicas()) {
    displayed_.push_back(
        puppet_of(replica).update(client_, replica, now_, world_clock_.time(), camera));
    events_.show(client_, replica, displayed_.back().time);
  }
  return displayed_;
}

}  // namespace surefoot
