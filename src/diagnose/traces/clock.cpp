#include "diagnose/traces/clock.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace surefoot::tracing {
namespace {

constexpr double kEver = std::numeric_limits<double>::max();

// Metres within which two paths are taken to meet.
constexpr double kReach = 0.3;

// A first guess is tried on this much of the path: short, so that it can precede a fault.
constexpr double kSeedSeconds = 0.5;
constexpr std::size_t kSeedRows = 6;
constexpr std::size_t kMostSeeds = 8;

// Metres within which rows agree, unless the best stretch is itself rougher.
constexpr double kLeastGate = 0.002;
constexpr double kRoughGate = 0.1;

// Agreement must last this long to show a drift, or to fix the offset by itself.
constexpr double kTellingSeconds = 1.5;

// A clock that runs further off than this is not looked for.
constexpr double kWildestDrift = 0.1;

constexpr double kMovingSpeed = 0.15;

struct Trial {
  ClockMap map;             // from the sparser path's clock to the denser's
  std::size_t rows = 0;     // in which it moves, within the overlap
  std::size_t inliers = 0;  // of those
  double error = kEver;     // root mean square, of the inliers
  bool from_start = false;  // they agree where the overlap begins
};

// Rows of the sparser path are laid on the denser, which is the safer one to interpolate.
class Fitter {
 public:
  Fitter(const Path& sparse, const Path& dense)
      : sparse_(sparse), dense_(dense), interval_(usual_interval(sparse.seconds)) {}

  std::optional<ClockFit> fit() const {
    std::vector<Trial> seeds = find_seeds();
    if (seeds.empty()) {
      return std::nullopt;
    }

    const auto by_error = [](const Trial& a, const Trial& b) { return a.error < b.error; };
    const double least = std::min_element(seeds.begin(), seeds.end(), by_error)->error;
    const double gate = std::max(kLeastGate, 8 * least);
    std::erase_if(seeds, [&](const Trial& seed) { return seed.error > gate / 2; });

    Trial best;
    std::vector<ClockMap> tried;
    for (const Trial& seed : seeds) {
      const bool is_new = std::none_of(tried.begin(), tried.end(), [&](const ClockMap& map) {
        return std::abs(map(seed.map.anchor) - seed.map(seed.map.anchor)) < interval_ / 8;
      });
      if (is_new && tried.size() < kMostSeeds) {
        const Trial grown = grow_with_any_drift(seed.map, gate);
        tried.push_back(grown.map);
        best = tried.size() == 1 || is_better(grown, best) ? grown : best;
      }
    }

    // Peers that integrate with their own steps never agree closely, and want the best overall.
    if (seconds_of(best) < kTellingSeconds && best.inliers * 2 < best.rows) {
      best = refine(best.map, kEver, std::max(gate, kRoughGate), false);
    }
    return with_scatter(best.map, std::max(gate, kLeastGate) * 8);
  }

 private:
  double seconds_of(const Trial& trial) const {
    return static_cast<double>(trial.inliers) * interval_;
  }

  // Peers start out agreeing, so a fit from the start beats a longer one that begins later.
  static bool is_better(const Trial& a, const Trial& b) {
    const auto merit = [](const Trial& trial) {
      return trial.inliers * (trial.from_start ? 8 : 1);
    };
    return merit(a) > merit(b);
  }

  // Calls `visit(time, miss, velocity)` for each row near the anchor in which the path moves.
  template <typename Visitor>
  void for_rows(const ClockMap& map, double span, const Visitor& visit) const {
    for (std::size_t index = index_at(sparse_.seconds, map.anchor - span);
         index < sparse_.size() && sparse_.seconds[index] - map.anchor <= span; ++index) {
      const double time = map(sparse_.seconds[index]);
      if (!dense_.covers(time)) {
        continue;
      }

      const std::size_t before = index_at(dense_.seconds, time);
      const Point velocity = dense_.velocity(before);
      if (dot(velocity, velocity) > kMovingSpeed * kMovingSpeed) {
        const Point there = dense_.points[before] + velocity * (time - dense_.seconds[before]);
        visit(sparse_.seconds[index] - map.anchor, sparse_.points[index] - there, velocity);
      }
    }
  }

  // Least squares on the rows that agree within `gate`.
  Trial refine(ClockMap map, double span, double gate, bool drifts) const {
    constexpr int kRounds = 3;
    Trial trial;
    for (int round = 0; round < kRounds; ++round) {
      trial = {map};
      std::array<double, 3> weights{};  // the sums of speed squared times 1, t and t squared
      std::array<double, 2> pulls{};
      double squares = 0;
      for_rows(map, span, [&](double time, Point miss, Point velocity) {
        ++trial.rows;
        if (dot(miss, miss) > gate * gate) {
          return;
        }

        ++trial.inliers;
        trial.from_start = trial.from_start || (trial.inliers == 3 && trial.rows <= kSeedRows);
        squares += dot(miss, miss);
        const double weight = dot(velocity, velocity);
        const double pull = dot(miss, velocity);
        weights = {weights[0] + weight, weights[1] + weight * time,
                   weights[2] + weight * time * time};
        pulls = {pulls[0] + pull, pulls[1] + pull * time};
      });
      if (trial.inliers == 0) {
        return trial;
      }

      trial.error = std::sqrt(squares / static_cast<double>(trial.inliers));
      const double spread = weights[0] * weights[2] - weights[1] * weights[1];
      const double slope =
          drifts && spread > 0 ? (weights[0] * pulls[1] - weights[1] * pulls[0]) / spread : 0;
      const double change =
          std::clamp(map.drift + slope, -kWildestDrift, kWildestDrift) - map.drift;
      map.drift += change;
      map.offset += (pulls[0] - change * weights[1]) / weights[0];
    }
    return trial;
  }

  std::vector<Trial> find_seeds() const {
    std::vector<Trial> seeds;
    const double half = std::max(kSeedSeconds, interval_ * kSeedRows) / 2;
    const auto sow = [&](double sparse_time, double dense_time) {
      const Trial seed = refine({dense_time - sparse_time, 0, sparse_time + half}, half, 1, false);
      if (seed.inliers + 1 >= kSeedRows && seed.inliers == seed.rows) {
        seeds.push_back(seed);
      }
    };

    for (const std::size_t index : sparse_.landmarks()) {
      for (const Pass& pass : dense_.passes(sparse_.points[index], kReach)) {
        sow(sparse_.seconds[index], pass.seconds);
      }
    }
    for (const std::size_t index : dense_.landmarks()) {
      for (const Pass& pass : sparse_.passes(dense_.points[index], kReach)) {
        sow(pass.seconds, dense_.seconds[index]);
      }
    }

    // First those that are early in both paths.
    std::stable_sort(seeds.begin(), seeds.end(), [](const Trial& a, const Trial& b) {
      return a.map.anchor + a.map(a.map.anchor) < b.map.anchor + b.map(b.map.anchor);
    });
    return seeds;
  }

  // Doubles the span at each step, so that a drift is learnt before it carries rows past the gate.
  Trial grow(ClockMap map, double gate, bool drifts) const {
    const double whole = sparse_.seconds.back() - sparse_.seconds.front();
    for (double span = kSeedSeconds; span < whole; span *= 2) {
      map = refine(map, span, gate, drifts).map;
    }
    return refine(map, kEver, gate, drifts);
  }

  Trial grow_with_any_drift(const ClockMap& seed, double gate) const {
    const Trial steady = grow(seed, gate, false);
    const Trial drifting = grow(seed, gate, true);

    const bool explains_more =
        drifting.inliers * 4 > steady.inliers * 5 ||
        (drifting.inliers >= steady.inliers && drifting.error * 2 < steady.error);
    const bool is_credible =
        std::abs(drifting.map.drift) < kMostDrift || drifting.inliers * 10 > drifting.rows * 9;
    return explains_more && is_credible && seconds_of(drifting) > kTellingSeconds ? drifting
                                                                                  : steady;
  }

  // A fault moves a path smoothly and sampling does not, so second differences show sampling alone.
  ClockFit with_scatter(const ClockMap& map, double gate) const {
    std::vector<double> along;
    std::vector<double> across;
    std::array<Point, 2> earlier{};
    std::size_t in_a_row = 0;
    for_rows(map, kEver, [&](double /*time*/, Point miss, Point velocity) {
      const double speed = length(velocity);
      in_a_row = length(miss) < gate + speed * interval_ ? in_a_row + 1 : 0;
      if (in_a_row > earlier.size()) {
        const Point bend = miss - earlier[0] * 2 + earlier[1];
        const double lead = dot(bend, velocity) / (speed * speed);
        along.push_back(std::abs(lead));
        across.push_back(length(bend - velocity * lead));
      }
      earlier = {miss, earlier[0]};
    });

    // For Gaussian noise, that quantile of a second difference is 2.8 deviations; this allows 5.
    constexpr double kShare = 0.75;
    constexpr double kMargin = 1.8;
    constexpr double kMostNoise = 0.02;
    return {map, std::min(kMargin * quantile(along, kShare), interval_),
            std::min(kMargin * quantile(across, kShare), kMostNoise)};
  }

  const Path& sparse_;
  const Path& dense_;
  double interval_;
};

}  // namespace

std::optional<ClockFit> fit_clock(const Path& server, const Path& client) {
  if (server.size() < 2 || client.size() < 2) {
    return std::nullopt;
  }
  if (usual_interval(client.seconds) > usual_interval(server.seconds)) {
    return Fitter(client, server).fit();
  }

  std::optional<ClockFit> fit = Fitter(server, client).fit();
  if (fit) {
    fit->to_server = fit->to_server.inverse();
  }
  return fit;
}

}  // namespace surefoot::tracing
