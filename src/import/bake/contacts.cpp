#include "import/bake/contacts.hpp"

namespace surefoot::baking {
namespace {

// A planted point may creep at this speed, plus a share of the body's: faster clips are sloppier.
constexpr float kCreepSpeed = 0.3F;
constexpr float kCreepShare = 0.25F;

// A point that is still and lower than this is planted: captured feet hover by several centimetres.
constexpr float kHoverMetres = 0.045F;
// A plant ends when its point has risen this far.
constexpr float kLiftMetres = 0.012F;
// A point that goes farther than this from where it was stillest is being dragged.
constexpr float kDragMetres = 0.08F;

// A shorter touch is a graze, and a shorter break is noise.
constexpr float kShortestContactSeconds = 0.03F;
constexpr float kShortestBreakSeconds = 0.07F;

// Still feet farther than this from the floor are on something else, or on nothing.
constexpr float kFloorSearchMetres = 0.15F;
// Plants must spread wider than this to show a tilt: left and right feet differ on any floor.
constexpr float kTiltSpreadMetres = 0.2F;

// A loop that stays in place steps only if each foot is up for this share of it.
constexpr float kMarchingShare = 0.2F;

// A heel or a ball, at each distinct key.
struct Trail {
  std::vector<Vec3> positions;  // in model space
  std::vector<float> unrest;    // its speed over the ground, as a share of what a plant allows
};

Trail trail_of(const Figure& figure, const Draft& draft, std::size_t point) {
  const Leg& leg = figure.rig.legs[point / 2];
  const Vec3 on_sole = point % 2 == 0 ? leg.heel : leg.ball;
  const std::vector<Transform> ankle = path_of(figure, draft, leg.ankle);
  const std::vector<Vec3> own = ground_velocities(draft, ankle, on_sole);
  const std::vector<Vec3> root = ground_velocities(draft, std::vector<Transform>(ankle.size()), {});

  Trail trail;
  for (Key key = 0; key < draft.distinct_keys(); ++key) {
    trail.positions.push_back(ankle[key] * on_sole);
    trail.unrest.push_back(length(horizontal(own[key])) /
                           (kCreepSpeed + kCreepShare * length(root[key])));
  }
  return trail;
}

Vec3 ground_at(const Draft& draft, const Trail& trail, Key key) {
  return root_at(draft, key) * trail.positions[draft.stored(key)];
}

bool root_moves(const Draft& draft) {
  return length(draft.root.back().translation) > 1e-3F || std::abs(draft.root.back().yaw) > 1e-3F;
}

bool is_whole_loop(const Draft& draft, const Run& run) {
  return draft.loops && run.size() == draft.spans();
}

float seconds_of(const Draft& draft, Key keys) {
  return static_cast<float>(keys) * draft.key_seconds();
}

void mark(const Draft& draft, std::vector<bool>& flags, const Run& run, bool value) {
  for (Key key = run.first; key <= run.last; ++key) {
    flags[draft.stored(key)] = value;
  }
}

// The short runs of false that have true on both sides.
std::vector<Run> short_breaks(const Draft& draft, std::vector<bool> flags) {
  flags.flip();
  std::vector<Run> breaks;
  for (const Run& run : runs_of(flags, draft.loops)) {
    const bool is_inside = draft.loops ? !is_whole_loop(draft, run)  //
                                       : run.first > 0 && run.last < draft.spans();
    if (is_inside && seconds_of(draft, run.size()) < kShortestBreakSeconds) {
      breaks.push_back(run);
    }
  }
  return breaks;
}

// Marks the keys of a still, low run at which the point is down and has not been dragged away.
void mark_plant(const Draft& draft, const Trail& trail, const Run& run, std::vector<bool>& flags) {
  std::vector<Vec3> places;
  std::vector<float> heights;
  for (Key key = run.first; key <= run.last; ++key) {
    places.push_back(horizontal(ground_at(draft, trail, key)));
    heights.push_back(trail.positions[draft.stored(key)].y);
  }
  const Vec3 place = median(places);

  // A point that sinks bears weight from the moment that it meets the floor.
  std::vector<float> sorted = heights;
  std::stable_sort(sorted.begin(), sorted.end());
  const float resting = std::max(sorted[sorted.size() / 4], 0.0F);

  for (Key index = 0; index < run.size(); ++index) {
    flags[draft.stored(run.first + index)] =
        heights[index] < resting + kLiftMetres && distance(places[index], place) < kDragMetres;
  }
}

std::vector<bool> contact_of(const Draft& draft, const Trail& trail) {
  std::vector<bool> still(trail.unrest.size());
  for (std::size_t key = 0; key < still.size(); ++key) {
    still[key] = trail.unrest[key] < 1 && trail.positions[key].y < kHoverMetres;
  }

  std::vector<bool> flags(still.size());
  for (const Run& run : runs_of(still, draft.loops)) {
    // A foot that never lifts while the body travels is skating.
    if (!is_whole_loop(draft, run) || !root_moves(draft)) {
      mark_plant(draft, trail, run, flags);
    }
  }

  for (const Run& gap : short_breaks(draft, flags)) {
    const Vec3 shift =
        ground_at(draft, trail, gap.last + 1) - ground_at(draft, trail, gap.first - 1);
    mark(draft, flags, gap, length(shift) < kDragMetres / 2);
  }
  for (const Run& run : runs_of(flags, draft.loops)) {
    if (run.size() < draft.distinct_keys() &&
        seconds_of(draft, run.size() - 1) < kShortestContactSeconds) {
      mark(draft, flags, run, false);
    }
  }
  return flags;
}

// Weight cannot pass between heel and ball without the foot being flat on the way.
void join_heel_and_ball(const Draft& draft, Contacts& contacts, std::size_t leg) {
  for (const std::size_t from : {2 * leg, 2 * leg + 1}) {
    std::vector<bool>& to = contacts[from ^ 1U];
    for (const Run& run : runs_of(contacts[from], draft.loops)) {
      Key next = run.last;
      while (!to[draft.stored(next)] &&
             seconds_of(draft, next - run.last) < kShortestBreakSeconds &&
             next < run.last + draft.spans()) {
        ++next;
      }
      if (to[draft.stored(next)]) {
        mark(draft, to, {run.last, next}, true);
      }
    }
  }
}

// The lowest still point of the feet at each key that has one near `floor`.
std::vector<Vec3> footing(const Figure& figure, const Draft& draft, float floor) {
  std::array<Trail, kContactPoints> trails;
  for (std::size_t point = 0; point < kContactPoints; ++point) {
    trails[point] = trail_of(figure, draft, point);
  }

  std::vector<Vec3> points;
  for (Key key = 0; key < draft.distinct_keys(); ++key) {
    const Trail& lowest = *std::min_element(
        trails.begin(), trails.end(),
        [&](const Trail& a, const Trail& b) { return a.positions[key].y < b.positions[key].y; });
    if (lowest.unrest[key] < 1 && std::abs(lowest.positions[key].y - floor) < kFloorSearchMetres) {
      points.push_back(ground_at(draft, lowest, key));
    }
  }
  return points;
}

// The rise for each metre along x and z, by least squares.
Vec3 slope_through(const std::vector<Vec3>& points) {
  const auto count = static_cast<float>(points.size());
  Vec3 centre;
  for (const Vec3& point : points) {
    centre += point / count;
  }

  Vec3 with_x{kTiltSpreadMetres * kTiltSpreadMetres, 0, 0};
  Vec3 with_z{0, 0, kTiltSpreadMetres * kTiltSpreadMetres};
  for (const Vec3& point : points) {
    const Vec3 offset = point - centre;
    with_x += offset * (offset.x / count);
    with_z += offset * (offset.z / count);
  }
  return Vec3{with_x.y * with_z.z - with_z.y * with_x.z, 0,
              with_z.y * with_x.x - with_x.y * with_x.z} /
         (with_x.x * with_z.z - with_x.z * with_x.z);
}

// Left and right in turn from a left one. A foot that lands twice running counts once.
std::vector<float> plants_of(const Draft& draft, const Contacts& contacts) {
  std::vector<std::pair<Key, std::size_t>> landings;
  for (std::size_t leg = 0; leg < kLegCount; ++leg) {
    const std::vector<bool> stance = stance_of(contacts, leg);
    const Key up = std::count(stance.begin(), stance.end(), false);
    if (up == 0 || (!root_moves(draft) && seconds_of(draft, up) < kMarchingShare * draft.seconds)) {
      return {};
    }
    for (const Run& run : runs_of(stance, true)) {
      landings.emplace_back(run.first, leg);
    }
  }
  std::sort(landings.begin(), landings.end());

  std::vector<float> plants;
  std::optional<Key> right_before_left;
  for (std::size_t index = 0; index < landings.size(); ++index) {
    const auto [key, leg] = landings[index];
    if (leg == landings[(index + landings.size() - 1) % landings.size()].second) {
      continue;
    }
    if (plants.empty() && leg == 1) {
      right_before_left = key;
    } else {
      plants.push_back(seconds_of(draft, key));
    }
  }
  if (right_before_left) {
    plants.push_back(seconds_of(draft, *right_before_left + draft.spans()));
  }

  // A hop lands on both feet at once, and has no left and right to keep in step.
  const bool hops = std::adjacent_find(plants.begin(), plants.end()) != plants.end();
  return hops ? std::vector<float>{} : plants;
}

}  // namespace

void level_floor(const Figure& figure, Draft& draft, float floor, bool may_tilt) {
  const std::vector<Vec3> points = footing(figure, draft, floor);
  Vec3 slope;
  if (!points.empty()) {
    slope = may_tilt ? slope_through(points) : Vec3{};
    std::vector<float> heights;
    heights.reserve(points.size());
    for (const Vec3& point : points) {
      heights.push_back(point.y - dot(slope, point));
    }
    floor = median(heights);
  }

  for (Key key = 0; key <= draft.spans(); ++key) {
    const float height = floor + dot(slope, draft.root[key].translation);
    move_body(figure, draft.poses[key], {{}, kUp * -height});
  }
}

Contacts find_contacts(const Figure& figure, const Draft& draft) {
  Contacts contacts;
  for (std::size_t point = 0; point < kContactPoints; ++point) {
    contacts[point] = contact_of(draft, trail_of(figure, draft, point));
  }
  for (std::size_t leg = 0; leg < kLegCount; ++leg) {
    join_heel_and_ball(draft, contacts, leg);
  }
  return contacts;
}

std::vector<bool> stance_of(const Contacts& contacts, std::size_t leg) {
  std::vector<bool> stance = contacts[2 * leg];
  for (std::size_t key = 0; key < stance.size(); ++key) {
    stance[key] = stance[key] || contacts[2 * leg + 1][key];
  }
  return stance;
}

void store_contacts(const Draft& draft, const Contacts& contacts, Clip& clip) {
  const auto time_of = [&](Key key) {
    return key == draft.spans() ? draft.seconds : seconds_of(draft, key);
  };
  for (std::size_t point = 0; point < kContactPoints; ++point) {
    for (const Run& run : runs_of(contacts[point], draft.loops)) {
      const Key last = is_whole_loop(draft, run) ? draft.spans() : run.last;
      clip.contacts[point].push_back({time_of(run.first), time_of(last)});
    }
  }

  if (draft.loops) {
    clip.plants = plants_of(draft, contacts);
  }
}

void report_contacts(const Figure& figure, const Draft& draft, const Contacts& contacts,
                     ClipReport& report) {
  for (std::size_t point = 0; point < kContactPoints; ++point) {
    const Trail trail = trail_of(figure, draft, point);
    for (const Run& run : runs_of(contacts[point], draft.loops)) {
      const Vec3 landing = ground_at(draft, trail, run.first);
      for (Key key = run.first; key <= run.last; ++key) {
        const Vec3 now = ground_at(draft, trail, key);
        report.source_slide = std::max(report.source_slide, length(horizontal(now - landing)));
        report.source_sink = std::max(report.source_sink, -now.y);
      }
    }
  }
}

}  // namespace surefoot::baking
