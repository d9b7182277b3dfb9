#include "step/mover/ride.hpp"

#include "collision/placement.hpp"
#include "step/mover/footing.hpp"
#include "step/mover/substep.hpp"

namespace surefoot {
namespace {

// Bounds the work of one tick: 4.8 m of a platform's travel for a radius of 0.3 m.
constexpr int kMaxSlices = 32;

// The world at `share` of the way through the tick that ends at `query`.
WorldQuery part_way(WorldQuery query, float share) {
  if (share < 1) {
    query.time = {query.time.tick - 1, share};
  }
  return query;
}

// Rounding in the world's space on every tick would walk a still rider across a turning platform.
// A point of a grid twice as coarse, in the platform's space, survives that rounding.
Position carried_still(Position feet, const Placement& from, const Placement& to) {
  constexpr float kCell = 2 * kMetresPerUnit;
  const auto on_grid = [](float metres) {
    return static_cast<float>(round_to_int(metres / kCell)) * kCell;
  };
  const Vec3 local = in_space_of(from, feet);
  return in_world(to, {on_grid(local.x), local.y, on_grid(local.z)});
}

bool is_sunk(const Probe& probe, Vec3 feet) {
  const auto ground = probe.ground(feet, 0);
  return ground && probe.is_walkable(ground->normal) && ground->height > feet.y + kTouch;
}

// The clear place nearest to `carry`. It is at most a radius away, so no wall lies between.
std::optional<Vec3> make_way(const Probe& probe, Vec3 carry, bool grounded) {
  // As for a rising body, so that being pushed is never a landing.
  constexpr float kBarelyRising = 1e-6F;

  const Stance from{kUp * carry.y, {}, grounded};
  const Vec3 level = horizontal(carry);
  for (const float excused : {0.0F, kSkin / 2}) {
    Planes obstacles;
    const auto substep = grounded
                             ? walk(probe, from, level, excused, obstacles)
                             : fly(probe, from, level + kUp * kBarelyRising, excused, obstacles);
    if (substep && !is_sunk(probe, substep->end.feet)) {
      return substep->end.feet;
    }
  }
  return std::nullopt;
}

// The deepest platform that is in the body, and only failing that the one that it rides.
PlatformId intruder(const Contacts& contacts, PlatformId ridden) {
  for (const Contact& contact : contacts.all()) {
    if (contact.depth > kSlop && contact.platform != kNoPlatform && contact.platform != ridden) {
      return contact.platform;
    }
  }
  return ridden;
}

// Where a body at the probe's origin is left by one slice of the tick, unless it is crushed.
std::optional<Vec3> yield(const Probe& probe, Vec3 carry, const MoveRequest& request) {
  const Contacts contacts = probe.contacts(carry);
  const auto is_news = [&](const Contact& contact) {
    return contact.depth > kSlop && contact.platform != request.platform;
  };
  if (std::none_of(contacts.all().begin(), contacts.all().end(), is_news)) {
    return carry;
  }

  if (const auto clear = make_way(probe, carry, request.grounded)) {
    return clear;
  }
  // Any deeper, and the body could not make its own move from there.
  for (const Vec3 place : {carry, kUp * carry.y}) {
    if (probe.contacts(place).deepest() <= kSkin / 2) {
      return place;
    }
  }
  return std::nullopt;
}

void ride_slice(const Body& body, const World& world, const MoveRequest& request, float share,
                Vec3 carry, Ride& ride) {
  while (ride.query.ignored != kEveryPlatform) {
    const Probe probe(body, world, ride.feet, part_way(ride.query, share));
    carry = ride.query.ignored == request.platform ? Vec3{} : carry;
    if (const auto place = yield(probe, carry, request)) {
      ride.feet = ride.feet + *place;
      return;
    }

    const PlatformId crusher = intruder(probe.contacts(carry), request.platform);
    const bool is_first = ride.query.ignored == kNoPlatform && crusher != kNoPlatform;
    ride.query.ignored = is_first ? crusher : kEveryPlatform;
  }
}

// Of the part of `platform` that is at `point` when the tick ends.
Vec3 velocity_of(const World& world, const MoveRequest& request, PlatformId platform,
                 Position point) {
  if (platform == kNoPlatform || request.seconds <= 0) {
    return {};
  }
  const Placement from = world.placement(platform, part_way(request.query, 0));
  const Placement to = world.placement(platform, request.query);
  const Vec3 swing = cross(kUp * wrap_angle(to.yaw - from.yaw), point - to.position);
  return (to.position - from.position + swing) / request.seconds;
}

}  // namespace

Ride ride_platforms(const Body& body, const World& world, const MoveRequest& request,
                    float travel) {
  const int slices =
      1 + static_cast<int>(std::min<float>(kMaxSlices - 1, travel / (body.radius / 2)));
  const bool is_still = request.displacement.x == 0 && request.displacement.z == 0;
  const auto ridden_at = [&](float share) {
    return request.platform == kNoPlatform
               ? Placement{}
               : world.placement(request.platform, part_way(request.query, share));
  };

  Ride ride{request.from, request.query};
  Placement from = ridden_at(0);
  for (int slice = 1; slice <= slices; ++slice) {
    const float share = static_cast<float>(slice) / static_cast<float>(slices);
    const Placement to = ridden_at(share);
    const Position goal = is_still && from.yaw != to.yaw ? carried_still(ride.feet, from, to)
                                                         : carried(ride.feet, from, to);
    // A platform that jumps further than the slices can follow leaves its rider behind.
    const Vec3 carry = goal - ride.feet;
    ride_slice(body, world, request, share, length(carry) < body.radius ? carry : Vec3{}, ride);
    from = to;
  }
  return ride;
}

void finish_ride(const Body& body, const World& world, const MoveRequest& request, const Ride& ride,
                 MoveResult& result) {
  const Position feet = request.from + result.displacement;
  const Probe probe(body, world, feet, ride.query);

  const bool rode = request.platform != kNoPlatform && ride.query.ignored != request.platform &&
                    ride.query.ignored != kEveryPlatform;
  if (rode) {
    const auto yaw_at = [&](float share) {
      return angle_from_radians(
          world.placement(request.platform, part_way(request.query, share)).yaw);
    };
    result.turn = static_cast<Angle>(yaw_at(1) - yaw_at(0));
  }

  // In the world's terms, for a body that is or was in the air.
  const Vec3 velocity =
      result.velocity + velocity_of(world, request, rode ? request.platform : kNoPlatform, feet);
  if (result.grounded) {
    result.platform = platform_under(probe, {});
  } else if (const auto ground = probe.ground({}, kSlop);
             ground && ground->platform != kNoPlatform && probe.is_walkable(ground->normal) &&
             ground->height < kSlop &&
             velocity_of(world, request, ground->platform, feet).y >= velocity.y) {
    // A lift has caught up with a body that is still rising.
    result.grounded = true;
    result.platform = ground->platform;
  }

  if (!result.grounded && rode && request.stays_aboard) {
    result.platform = request.platform;
  } else if (!result.grounded) {
    result.velocity = velocity;
  } else if (!request.grounded) {
    result.velocity = horizontal(velocity - velocity_of(world, request, result.platform, feet));
  }
}

}  // namespace surefoot
