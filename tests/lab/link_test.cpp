#include "lab/link.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace surefoot {
namespace {

constexpr double kInterval = 0.01;

struct Arrival {
  int index = 0;
  double time = 0;

  double delay() const { return time - index * kInterval; }
  bool operator==(const Arrival&) const = default;
};

// Sends numbered packets every kInterval, and returns them in the order that they come.
std::vector<Arrival> send_through(std::string_view profile, int count, std::uint64_t seed = 1) {
  Link link(network_profile(profile).value(), Random(seed));
  for (int index = 0; index < count; ++index) {
    link.send(std::as_bytes(std::span(&index, 1)), index * kInterval);
  }

  std::vector<Arrival> arrivals;
  while (std::isfinite(link.next_arrival())) {
    Arrival arrival{.time = link.next_arrival()};
    EXPECT_FALSE(link.receive(arrival.time - 1e-6));
    std::memcpy(&arrival.index, link.receive(arrival.time).value().data(), sizeof(int));
    arrivals.push_back(arrival);
  }
  return arrivals;
}

bool by_index(const Arrival& one, const Arrival& other) {
  return one.index < other.index;
}

TEST(Link, PerfectDeliversEverythingAtOnceAndInOrder) {
  const std::vector<Arrival> arrivals = send_through("perfect", 100);
  ASSERT_EQ(arrivals.size(), 100U);
  for (int index = 0; index < 100; ++index) {
    EXPECT_EQ(arrivals[index], (Arrival{index, index * kInterval}));
  }
}

TEST(Link, BroadbandTakesHalfTheRoundTripGiveOrTakeTheJitter) {
  const std::vector<Arrival> arrivals = send_through("broadband", 20'000);
  const auto [fastest, slowest] = std::minmax_element(
      arrivals.begin(), arrivals.end(), [](auto& a, auto& b) { return a.delay() < b.delay(); });

  EXPECT_NEAR(fastest->delay(), 0.015, 1e-4);
  EXPECT_NEAR(slowest->delay(), 0.025, 1e-4);
  EXPECT_NEAR(static_cast<double>(arrivals.size()), 20'000 * 0.995, 30);
}

TEST(Link, BadLosesInBurstsOfThreeAndReordersAndDuplicates) {
  constexpr int kCount = 60'000;
  std::vector<Arrival> arrivals = send_through("bad", kCount);
  EXPECT_FALSE(std::is_sorted(arrivals.begin(), arrivals.end(), by_index));
  std::sort(arrivals.begin(), arrivals.end(), by_index);

  double lost = 0;
  double bursts = 0;
  double duplicates = 0;
  for (std::size_t i = 1; i < arrivals.size(); ++i) {
    const int gap = arrivals[i].index - arrivals[i - 1].index;
    lost += std::max(gap - 1, 0);
    bursts += gap > 1 ? 1 : 0;
    duplicates += gap == 0 ? 1 : 0;
  }
  EXPECT_NEAR(lost / kCount, 0.05, 0.006);
  EXPECT_NEAR(lost / bursts, 3, 0.25);
  EXPECT_NEAR(duplicates / (kCount - lost), 0.01, 0.0015);
}

TEST(Link, SpikeHoldsPacketsEveryFiveSecondsAndDropsThemEveryThirdTime) {
  const std::vector<Arrival> arrivals = send_through("spike", 3200);
  const auto count_between = [&](double from, double to) {
    return static_cast<double>(std::count_if(arrivals.begin(), arrivals.end(), [&](auto& arrival) {
      return arrival.time >= from && arrival.time < to;
    }));
  };

  for (int spike = 1; spike <= 6; ++spike) {
    const double start = 5.0 * spike;
    EXPECT_EQ(count_between(start, start + 0.3499), 0);
    EXPECT_NEAR(count_between(start + 0.3499, start + 0.3501), spike % 3 == 0 ? 0 : 35 * 0.98, 3);
    EXPECT_NEAR(count_between(start + 0.4, start + 1.4), 98, 5);
  }
}

TEST(Link, TheSeedDecidesEverything) {
  EXPECT_EQ(send_through("bad", 500, 7), send_through("bad", 500, 7));
  EXPECT_NE(send_through("bad", 500, 7), send_through("bad", 500, 8));
}

TEST(Link, AnUnknownProfileHasNoSettings) {
  EXPECT_FALSE(network_profile("dial-up"));
}

}  // namespace
}  // namespace surefoot
