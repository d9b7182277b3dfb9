#include "surefoot/view.hpp"

#include <vector>

#include "view/puppet.hpp"

namespace surefoot {

struct View::Scene {
  Scene(const Client& viewed, const ViewSettings& given) : client(viewed), settings(given) {
    const MatchSettings& match = client.match();
    for (const CharacterPtr& character : match.characters) {
      gaits.emplace_back(*character);
    }
    puppets.resize(static_cast<std::size_t>(match.max_characters) * gaits.size());
    displayed.reserve(static_cast<std::size_t>(match.max_characters));
  }

  Puppet& puppet_of(const Replica& replica) {
    std::unique_ptr<Puppet>& puppet = puppets[replica.id.slot * gaits.size() + replica.kind];
    if (!puppet) {
      puppet =
          std::make_unique<Puppet>(client.match(), settings, replica.kind, gaits[replica.kind]);
    }
    return *puppet;
  }

  const Client& client;
  ViewSettings settings;
  std::vector<Gait> gaits;                       // by kind
  std::vector<std::unique_ptr<Puppet>> puppets;  // by slot, then kind
  std::vector<Displayed> displayed;
  double now = 0;
};

View::View(const Client& client, const ViewSettings& settings)
    : scene_(std::make_unique<Scene>(client, settings)) {}

View::~View() = default;
View::View(View&& other) noexcept = default;
View& View::operator=(View&& other) noexcept = default;

std::span<const Displayed> View::update(double now, std::optional<Position> camera) {
  Scene& scene = *scene_;
  // A broken clock must not poison every spring for good.
  constexpr double kLatestSeconds = 1e12;
  scene.now = std::abs(now) < kLatestSeconds ? now : scene.now;

  scene.displayed.clear();
  for (const Replica& replica : scene.client.replicas()) {
    scene.displayed.push_back(
        scene.puppet_of(replica).update(scene.client, replica, scene.now, camera));
  }
  return scene.displayed;
}

}  // namespace surefoot
