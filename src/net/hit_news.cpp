#include "net/hit_news.hpp"

namespace surefoot {
namespace {

// Some seconds of the busiest fight. A client that is further behind misses the oldest.
constexpr int kLoggedHitsPerCharacter = 32;
constexpr float kEarshotMetres = 30;

}  // namespace

HitLog::HitLog(const MatchSettings& match)
    : hits_(match.meet ? match.max_characters * kLoggedHitsPerCharacter : 1) {}

HitNews HitLog::news_for(std::uint32_t known, std::optional<CharacterId> character,
                         Position position) const {
  HitNews news;
  news.through = newest_ - std::min(newest_ - known, static_cast<std::uint32_t>(hits_.size()));
  while (news.through != newest_ && news.count < HitNews::kCapacity) {
    const Hit& hit = hits_[++news.through];
    if (!character || hit.attacker == character || hit.victim == character ||
        length(hit.point - position) < kEarshotMetres) {
      news.numbers[news.count] = news.through;
      news.hits[news.count++] = hit;
    }
  }
  news.complete = news.through == newest_;
  return news;
}

}  // namespace surefoot
