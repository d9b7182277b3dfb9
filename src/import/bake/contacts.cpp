#include "import/bake/contacts.hpp"

#include "import/bake/trail.hpp"

namespace surefoot::baking {
namespace {

// A point that is still and lower than this is planted: captured feet hover by several centimetres.
constexpr float kHoverMetres = 0.045F;
// A plant ends when its point has risen this far, unless it plainly still bears the foot.
constexpr float kLiftMetres = 0.012F;
// A point that goes farther than this from where it was stillest is being dragged.
constexpr float kDragMetres = 0.12F;

// At the ends of a plant, a point is still arriving or already leaving if it moves faster than
// this, and than this many times the plant's median. So clean clips get exact marks.
constexpr float kArrivingSpeed = 0.15F;
constexpr float kArrivingNoise = 2.5F;

// A touch is only a graze if it is briefer than this, and the body has not run past it by this far.
constexpr float kGrazeSeconds = 0.06F;
constexpr float kGrazeMetres = 0.1F;
// A break in a plant is only a slip if the point stays down, and is back this soon and this near.
constexpr float kSlipSeconds = 0.15F;
constexpr float kSlipMetres = 0.04F;
// A heel that leaves this soon before its ball lands, or the reverse, has handed its weight over.
constexpr float kHandOverSeconds = 0.07F;
// In m/s. Anyone faster is running, and does leave the ground.
constexpr float kFastestWalk = 2.2F;

bool could_bear(const Trail& trail, Key key) {
  return trail.unrest[key] < 1 && trail.positions[key].y < kHoverMetres;
}

void mark(const Draft& draft, std::vector<bool>& flags, const Run& run, bool value) {
  for (Key key = run.first; key <= run.last; ++key) {
    flags[draft.stored(key)] = value;
  }
}

// Whether a break between two plants of one point is too slight to be a step.
bool is_slip(const Draft& draft, const Trail& trail, const Run& gap) {
  const bool is_inside =
      draft.loops ? !is_whole_loop(draft, gap) : gap.first > 0 && gap.last < draft.spans();
  if (!is_inside || seconds_of(draft, gap.size()) > kSlipSeconds) {
    return false;
  }

  const Vec3 before = ground_at(draft, trail, gap.first - 1);
  for (Key key = gap.first; key <= gap.last + 1; ++key) {
    const Vec3 now = ground_at(draft, trail, key);
    if (distance(now, before) > kSlipMetres || now.y > std::max(before.y, 0.0F) + kLiftMetres) {
      return false;
    }
  }
  return true;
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
    const Key key = draft.stored(run.first + index);
    flags[key] = (trail.bears[key] || heights[index] < resting + kLiftMetres) &&
                 distance(places[index], place) < kDragMetres;
  }
}

Run without_moving_ends(const Draft& draft, const Trail& trail, Run run) {
  if (run.size() < 2 || is_whole_loop(draft, run)) {
    return run;
  }

  std::vector<float> steps;
  for (Key key = run.first; key < run.last; ++key) {
    steps.push_back(distance(ground_at(draft, trail, key), ground_at(draft, trail, key + 1)));
  }
  const float limit =
      std::max(kArrivingSpeed * draft.key_seconds(), kArrivingNoise * median(steps));

  const auto is_slow = [&](float step) { return step <= limit; };
  run.first += std::find_if(steps.begin(), steps.end(), is_slow) - steps.begin();
  run.last -= std::find_if(steps.rbegin(), steps.rend(), is_slow) - steps.rbegin();
  return run;
}

bool is_graze(const Draft& draft, const Run& run) {
  const float passed =
      distance(root_at(draft, run.first).translation, root_at(draft, run.last).translation);
  return run.size() < draft.distinct_keys() && seconds_of(draft, run.size() - 1) < kGrazeSeconds &&
         passed < kGrazeMetres;
}

std::vector<bool> contact_of(const Draft& draft, const Trail& trail) {
  std::vector<bool> still(trail.unrest.size());
  for (std::size_t key = 0; key < still.size(); ++key) {
    still[key] = could_bear(trail, static_cast<Key>(key));
  }

  std::vector<bool> flags(still.size());
  for (const Run& run : runs_of(still, draft.loops)) {
    // A foot that never lifts while the body travels is skating.
    if (!is_whole_loop(draft, run) || !root_moves(draft)) {
      mark_plant(draft, trail, run, flags);
    }
  }

  std::vector<bool> breaks = flags;
  breaks.flip();
  for (const Run& gap : runs_of(breaks, draft.loops)) {
    mark(draft, flags, gap, is_slip(draft, trail, gap));
  }
  for (const Run& run : runs_of(flags, draft.loops)) {
    const Run plant = without_moving_ends(draft, trail, run);
    mark(draft, flags, run, false);
    mark(draft, flags, plant, !is_graze(draft, plant));
  }
  return flags;
}

float speed_at(const Draft& draft, Key key) {
  return distance(root_at(draft, key).translation, root_at(draft, key + 1).translation) /
         draft.key_seconds();
}

// Lengthens each plant that ends at `edge`, `way` keys at a time, over keys that have no support.
void extend_plants(const Draft& draft, const Trails& trails, Key edge, Key way, Contacts& contacts,
                   std::vector<bool>& unsupported) {
  const std::vector<bool> open = unsupported;
  for (std::size_t point = 0; point < kContactPoints; ++point) {
    for (Key step = 1; seconds_of(draft, step) < kHandOverSeconds; ++step) {
      const Key key = draft.stored(edge + way * step);
      if (!contacts[point][draft.stored(edge)] || !open[key] || !could_bear(trails[point], key)) {
        break;
      }
      contacts[point][key] = true;
      unsupported[key] = false;
    }
  }
}

// A walker is never in the air. Where no point is marked, one that has only just begun to leave, or
// has all but arrived, is what holds the body up.
void bridge_steps(const Draft& draft, const Trails& trails, Contacts& contacts) {
  const std::vector<bool> left = stance_of(contacts, 0);
  std::vector<bool> unsupported = stance_of(contacts, 1);
  for (std::size_t key = 0; key < left.size(); ++key) {
    unsupported[key] = !unsupported[key] && !left[key];
  }

  for (const Run& gap : runs_of(unsupported, draft.loops)) {
    if (seconds_of(draft, gap.size()) < 2 * kHandOverSeconds &&
        speed_at(draft, gap.first) < kFastestWalk) {
      extend_plants(draft, trails, gap.first - 1, 1, contacts, unsupported);
      extend_plants(draft, trails, gap.last + 1, -1, contacts, unsupported);
    }
  }
}

// Weight cannot pass between heel and ball without the foot being flat on the way.
void join_heel_and_ball(const Draft& draft, Contacts& contacts, std::size_t leg) {
  for (const std::size_t from : {2 * leg, 2 * leg + 1}) {
    std::vector<bool>& to = contacts[from ^ 1U];
    for (const Run& run : runs_of(contacts[from], draft.loops)) {
      Key next = run.last;
      while (!to[draft.stored(next)] && seconds_of(draft, next - run.last) < kHandOverSeconds &&
             next < run.last + draft.spans()) {
        ++next;
      }
      if (to[draft.stored(next)]) {
        mark(draft, to, {run.last, next}, true);
      }
    }
  }
}

}  // namespace

Contacts find_contacts(const Figure& figure, const Draft& draft) {
  const Trails trails = trails_of(figure, draft);
  Contacts contacts;
  for (std::size_t point = 0; point < kContactPoints; ++point) {
    contacts[point] = contact_of(draft, trails[point]);
  }

  bridge_steps(draft, trails, contacts);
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
}

void report_contacts(const Figure& figure, const Draft& draft, const Contacts& contacts,
                     ClipReport& report) {
  const Trails trails = trails_of(figure, draft);
  for (std::size_t point = 0; point < kContactPoints; ++point) {
    const Trail& trail = trails[point];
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
