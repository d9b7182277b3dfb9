#include "import/bake/ease.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

namespace surefoot::baking {
namespace {

// A loop is unrolled by this many time constants each way, after which its ends are not felt.
constexpr float kUnrolledFades = 14;

// Each round holds the worst key of every stretch that is out of bounds, which halves the stretch.
constexpr int kMostRounds = 40;
constexpr double kTolerance = 1e-6;

// A symmetric matrix: each row's diagonal, and the two entries to its right.
using Banded = std::vector<std::array<double, 3>>;
using Held = std::vector<std::optional<double>>;

// Of the sum of acceleration² + 2 velocity² / fade² + value² / fade⁴.
Banded energy_matrix(std::size_t count, double fade) {
  const double damping = 2 / (fade * fade);
  Banded matrix(count, {damping * damping / 4, 0, 0});
  for (std::size_t key = 0; key + 1 < count; ++key) {
    matrix[key][0] += damping;
    matrix[key][1] -= damping;
    matrix[key + 1][0] += damping;
  }
  for (std::size_t key = 0; key + 2 < count; ++key) {
    matrix[key][0] += 1;
    matrix[key][1] -= 2;
    matrix[key][2] += 1;
    matrix[key + 1][0] += 4;
    matrix[key + 1][1] -= 2;
    matrix[key + 2][0] += 1;
  }
  return matrix;
}

// The values of least energy, by Gaussian elimination.
std::vector<double> solve(Banded matrix, const Held& held) {
  const std::size_t count = matrix.size();
  std::vector<double> values(count);
  for (std::size_t key = 0; key < count; ++key) {
    for (std::size_t step = 1; step <= 2 && key + step < count; ++step) {
      if (held[key] || held[key + step]) {
        values[key] -= matrix[key][step] * held[key + step].value_or(0);
        values[key + step] -= matrix[key][step] * held[key].value_or(0);
        matrix[key][step] = 0;
      }
    }
    if (held[key]) {
      matrix[key][0] = 1;
      values[key] = *held[key];
    }
  }

  for (std::size_t key = 0; key < count; ++key) {
    for (std::size_t step = 1; step <= 2 && key + step < count; ++step) {
      const double factor = matrix[key][step] / matrix[key][0];
      for (std::size_t column = step; column <= 2; ++column) {
        matrix[key + step][column - step] -= factor * matrix[key][column];
      }
      values[key + step] -= factor * values[key];
    }
  }

  for (std::size_t key = count; key-- > 0;) {
    for (std::size_t step = 1; step <= 2 && key + step < count; ++step) {
      values[key] -= matrix[key][step] * values[key + step];
    }
    values[key] /= matrix[key][0];

    // Far from any bound the curve would fade into denormals, which a host may flush to zero.
    values[key] = std::abs(values[key]) < kTolerance * kTolerance ? 0 : values[key];
  }
  return values;
}

double nearest_within(const Bounds& bounds, double value) {
  return std::clamp<double>(value, bounds.least, bounds.most);
}

// Holds the worst key of each stretch that is out of bounds. Returns whether there was one.
bool hold_strays(const std::vector<Bounds>& bounds, const std::vector<double>& values, Held& held) {
  const auto excess = [&](std::size_t key) {
    return std::abs(values[key] - nearest_within(bounds[key], values[key]));
  };

  bool found = false;
  for (std::size_t key = 0; key < values.size(); ++key) {
    if (excess(key) > kTolerance) {
      std::size_t worst = key;
      for (; key < values.size() && excess(key) > kTolerance; ++key) {
        worst = excess(key) > excess(worst) ? key : worst;
      }
      held[worst] = nearest_within(bounds[worst], values[worst]);
      found = true;
    }
  }
  return found;
}

}  // namespace

std::vector<float> ease_within(const std::vector<Bounds>& bounds, float fade_keys, bool loops) {
  const std::size_t count = bounds.size();
  const std::size_t margin = loops ? static_cast<std::size_t>(kUnrolledFades * fade_keys) + 2 : 0;

  std::vector<Bounds> unrolled;
  Held held;
  for (std::size_t key = 0; key < count + 2 * margin; ++key) {
    const Bounds& own = bounds[(key + count - margin % count) % count];
    unrolled.push_back(own);
    held.push_back(own.least == own.most ? std::optional<double>(own.least) : std::nullopt);
  }

  const Banded matrix = energy_matrix(unrolled.size(), fade_keys);
  std::vector<double> values = solve(matrix, held);
  for (int round = 0; round < kMostRounds && hold_strays(unrolled, values, held); ++round) {
    values = solve(matrix, held);
  }

  std::vector<float> eased(count);
  for (std::size_t key = 0; key < count; ++key) {
    eased[key] = static_cast<float>(nearest_within(bounds[key], values[key + margin]));
  }
  return eased;
}

std::vector<float> ease(const Draft& draft, const std::vector<Bounds>& bounds, float fade_seconds) {
  return ease_within(bounds, fade_seconds / draft.key_seconds(), draft.loops);
}

}  // namespace surefoot::baking
