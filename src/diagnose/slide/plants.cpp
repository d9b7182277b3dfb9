#include "diagnose/slide/plants.hpp"

#include "diagnose/slide/terms.hpp"
#include "math/quantise.hpp"
#include "pose/contacts.hpp"

namespace surefoot {
namespace {

constexpr float kPlantedHeight = 0.02F;
// A point's surface is the first below this height above it. Deeper than that, it is in a wall.
constexpr float kProbeHeight = 0.4F;

// No view shows a foot or a turn or a speed beyond this, or states that are further apart.
constexpr float kLargestValue = 1000;
constexpr int kLongestBracketSeconds = 10;

// The surface that `point`, in metres from `root`, is planted on.
std::optional<GroundHit> surface_under(const World* world, const WorldQuery& query, Position root,
                                       Vec3 point) {
  if (world == nullptr) {
    return std::abs(point.y) <= kPlantedHeight ? std::optional(GroundHit{.normal = kUp})
                                               : std::nullopt;
  }

  const Position from = root + (point + kUp * kProbeHeight);
  const std::optional<GroundHit> hit = world->cast_down(from, 2 * kProbeHeight, query);
  if (!hit) {
    return std::nullopt;
  }
  const float height = dot(point - (from - root) + kUp * hit->distance, hit->normal);
  return std::abs(height) <= kPlantedHeight ? hit : std::nullopt;
}

// A file can hold any numbers, and these would overflow or take minutes to pose.
bool is_plausible(const FrameEvent& frame, int tick_rate) {
  float size = std::abs(frame.yaw) + std::abs(frame.simulated_yaw) + std::abs(frame.time.fraction) +
               length(frame.velocity) + length(frame.simulated_offset) + length(frame.smoothing) +
               length(frame.ride) + std::abs(frame.ride_yaw) + length(frame.carried) +
               std::abs(frame.carried_yaw);
  for (std::size_t point = 0; point < kContactPoints; ++point) {
    size += length(sliding::contact_of(frame.before_ik, point)) +
            length(sliding::contact_of(frame.after_ik, point));
  }

  const Position at = frame.position;
  return size < kLargestValue &&
         at == Position{within_world(at.x), within_world(at.y), within_world(at.z)} &&
         frame.to.clock - frame.from.clock <=
             static_cast<std::uint32_t>(kLongestBracketSeconds * tick_rate);
}

}  // namespace

struct PlantTracer::Kind {
  sliding::Analyst analyst;
};

struct PlantTracer::Track {
  struct Open {
    TracedPlant plant;
    double largest_cm = 0;  // in one frame
  };

  std::optional<sliding::Shown> last;
  std::array<std::optional<Open>, kContactPoints> plants;
  // The latest tick whose animation, as decoded, did not follow from the tick before.
  std::optional<Tick> altered;
};

PlantTracer::PlantTracer(const CaptureHeader& header, std::vector<CharacterPtr> characters,
                         const World* world, Sink sink)
    : server_(header.role == PeerRole::kServer),
      tick_rate_(header.tick_rate),
      characters_(std::move(characters)),
      world_(world),
      sink_(std::move(sink)),
      kinds_(characters_.size()) {}

PlantTracer::~PlantTracer() = default;

PlantTracer::Kind& PlantTracer::kind_of(const Subject& subject) {
  std::unique_ptr<Kind>& kind = kinds_[subject.kind];
  if (!kind) {
    kind = std::make_unique<Kind>(Kind{sliding::Analyst(*characters_[subject.kind], tick_rate_)});
  }
  return *kind;
}

void PlantTracer::end_plant(Track& track, std::size_t point) {
  if (track.plants[point]) {
    sink_(track.plants[point]->plant);
    track.plants[point].reset();
  }
}

void PlantTracer::cut(Track& track) {
  for (std::size_t point = 0; point < kContactPoints; ++point) {
    end_plant(track, point);
  }
  track = {};
}

void PlantTracer::finish() {
  for (const auto& entry : tracks_) {
    cut(*entry.second);
  }
}

void PlantTracer::record(const Event& event) {
  if (const auto* frame = std::get_if<FrameEvent>(&event.body)) {
    add_frame(event.time, *frame, frame->owned ? SlideRole::kOwner : SlideRole::kRemote);
  } else if (const auto* step = std::get_if<StepEvent>(&event.body); step != nullptr && server_) {
    add_step(event.time, *step);
  } else if (std::holds_alternative<GapEvent>(event.body)) {
    finish();
  }
}

WorldQuery PlantTracer::query_at(const Subject& subject, TickTime time) const {
  return {time, tick_rate_, characters_[subject.kind]->body.collides};
}

Conveyance PlantTracer::ride(const Subject& subject, PlatformId platform, TickTime from,
                             TickTime to) const {
  return world_ != nullptr ? Conveyance(*world_, platform, from, query_at(subject, to))
                           : Conveyance();
}

// How far the body's platform has taken a point beyond where the point's own surface has.
Vec3 PlantTracer::ground_slip(const FrameEvent& old, const FrameEvent& frame, std::size_t point,
                              PlatformId surface) const {
  if (world_ == nullptr) {
    return {};
  }
  const Vec3 arm = turned(sliding::contact_of(old.after_ik, point), old.yaw);
  return sliding::carried_at(frame, arm) -
         ride(frame.subject, surface, old.world_time, frame.world_time).shift_of(old.position, arm);
}

// A step is a frame that shows its result, with no smoothing and no IK.
void PlantTracer::add_step(double time, const StepEvent& step) {
  const Character& character = *characters_[step.subject.kind];
  if (character.rig.legs.empty()) {
    return;
  }

  const Instant instant = instant_after(character, step.after, 0, tick_rate_);
  const BothLegs legs = kind_of(step.subject).analyst.feet_at(instant);
  const bool teleported = step.before.teleports != step.after.teleports;
  const Vec3 travel = teleported ? Vec3{} : step.after.position - step.before.position;
  const float yaw = radians_from_angle(step.after.yaw);
  const Conveyance carry =
      ride(step.subject, step.before.platform, {step.before.tick}, {step.after.tick});
  const auto rate = static_cast<float>(tick_rate_);
  // With no level to say what a platform did, it did whatever the character's own velocity did not.
  const Vec3 carried = world_ == nullptr && step.before.platform != kNoPlatform
                           ? travel - metres_per_second(step.after.velocity) / rate
                           : carry.shift_of(step.before.position);
  add_frame(time,
            {.subject = step.subject,
             .teleported = teleported,
             .posed = true,
             .contacts = marked_contacts(character, instant, tick_rate_),
             .time = {step.after.tick, 0},
             .world_time = {step.after.tick, 0},
             .position = step.after.position,
             .yaw = yaw,
             .simulated_offset = travel,
             .simulated_yaw = yaw,
             .velocity = (travel - carried) * rate,
             .carried = carried,
             .carried_yaw = carry.turn(),
             .from = step.before,
             .to = step.after,
             .fraction = 1,
             .before_ik = legs,
             .after_ik = legs},
            SlideRole::kServer);
}

void PlantTracer::watch_codec(const FrameEvent& frame, Track& track) {
  saw_remote_ = true;
  const bool fresh = !track.last || track.last->frame.to.tick != frame.to.tick;
  if (fresh && !frame.extrapolated && frame.to.tick - frame.from.tick == 1) {
    checked_codec_ = true;
    if (!kind_of(frame.subject).analyst.animation_follows(frame.from, frame.to)) {
      track.altered = frame.to.tick;
    }
  }

  // Gaps in the snapshots are shorter than a second, and a sound codec should be trusted again.
  if (track.altered && frame.time.tick - *track.altered > tick_rate_) {
    track.altered.reset();
  }
}

void PlantTracer::add_frame(double time, const FrameEvent& frame, SlideRole role) {
  std::unique_ptr<Track>& slot = tracks_[frame.subject.id.slot];
  if (!slot) {
    slot = std::make_unique<Track>();
  }
  Track& track = *slot;

  const bool usable =
      !characters_[frame.subject.kind]->rig.legs.empty() && is_plausible(frame, tick_rate_);
  const FrameEvent* last = track.last ? &track.last->frame : nullptr;
  if (last != nullptr && (!usable || frame.teleported || last->subject.id != frame.subject.id ||
                          last->subject.kind != frame.subject.kind || last->owned != frame.owned)) {
    cut(track);
  }
  if (!usable) {
    return;
  }
  if (role == SlideRole::kRemote) {
    watch_codec(frame, track);
  }

  sliding::Shown now{time, frame};
  if (role == SlideRole::kServer) {
    now.raw = frame.before_ik;
  }
  std::optional<sliding::FootTerms> terms;
  const WorldQuery query = query_at(frame.subject, frame.world_time);

  for (std::size_t point = 0; point < kContactPoints; ++point) {
    const Vec3 at = turned(sliding::contact_of(frame.after_ik, point), frame.yaw);
    const bool marked = (frame.contacts >> point & 1U) != 0;
    const auto surface = marked ? surface_under(world_, query, frame.position, at) : std::nullopt;
    std::optional<Track::Open>& open = track.plants[point];
    if (!surface) {
      end_plant(track, point);
      continue;
    }

    const std::uint8_t state = frame.fraction > 0 ? frame.to.state : frame.from.state;
    if (!open) {
      open = Track::Open{.plant = {.subject = frame.subject,
                                   .role = role,
                                   .point = point,
                                   .tick = frame.time.tick,
                                   .began = time,
                                   .ended = time,
                                   .from = frame.position + at,
                                   .to = frame.position + at,
                                   .platform = surface->platform,
                                   .world_time = frame.world_time,
                                   .state = state}};
      continue;
    }

    if (!terms) {
      terms = kind_of(frame.subject).analyst.split(*track.last, now, track.altered.has_value());
    }
    TracedPlant& plant = open->plant;
    (*terms)[point][static_cast<std::size_t>(SlideCause::kStride)] +=
        ground_slip(track.last->frame, frame, point, surface->platform);
    const double cm =
        sliding::share_out((*terms)[point], surface->normal, plant.by_cause, plant.hidden);
    plant.cm += cm;
    plant.ended = time;
    const Conveyance back = ride(frame.subject, plant.platform, frame.world_time, plant.world_time);
    plant.to = frame.position + (at + back.shift_of(frame.position, at));
    if (cm > open->largest_cm) {
      open->largest_cm = cm;
      plant.state = state;
    }
  }
  track.last = now;
}

}  // namespace surefoot
