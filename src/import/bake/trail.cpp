#include "import/bake/trail.hpp"

namespace surefoot::baking {
namespace {

// A planted point may creep at this speed, plus a share of the body's: faster clips are sloppier.
constexpr float kCreepSpeed = 0.3F;
constexpr float kCreepShare = 0.25F;

Trail trail_of(const Figure& figure, const Draft& draft, std::size_t point) {
  const Leg& leg = figure.rig.legs[point / 2];
  const Vec3 on_sole = point % 2 == 0 ? leg.heel : leg.ball;
  const Vec3 other = point % 2 == 0 ? leg.ball : leg.heel;
  const std::vector<Transform> ankle = path_of(figure, draft, leg.ankle);
  const std::vector<Vec3> own = ground_velocities(draft, ankle, on_sole);
  const std::vector<Vec3> root = ground_velocities(draft, std::vector<Transform>(ankle.size()), {});

  Trail trail;
  for (Key key = 0; key < draft.distinct_keys(); ++key) {
    trail.positions.push_back(ankle[key] * on_sole);
    trail.bears.push_back(trail.positions.back().y <= (ankle[key] * other).y &&
                          length(own[key]) < kCreepSpeed);
    trail.unrest.push_back(length(horizontal(own[key])) /
                           (kCreepSpeed + kCreepShare * length(root[key])));
  }
  return trail;
}

}  // namespace

Trails trails_of(const Figure& figure, const Draft& draft) {
  Trails trails;
  for (std::size_t point = 0; point < kContactPoints; ++point) {
    trails[point] = trail_of(figure, draft, point);
  }
  return trails;
}

Vec3 ground_at(const Draft& draft, const Trail& trail, Key key) {
  return root_at(draft, key) * trail.positions[draft.stored(key)];
}

}  // namespace surefoot::baking
