// Hits reach a client in its snapshots, each again and again until the client says that it has it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "match/ring.hpp"
#include "math/quantise.hpp"
#include "net/claims_codec.hpp"

namespace surefoot {

// Hits are numbered from 1, over the whole match.
struct HitNews {
  static constexpr std::size_t kCapacity = 8;

  std::uint32_t through = 0;  // it has all for this client up to that number
  bool complete = true;       // and the server has no later one
  std::uint32_t count = 0;
  std::array<std::uint32_t, kCapacity> numbers{};
  std::array<Hit, kCapacity> hits{};
};

class HitLog {
 public:
  explicit HitLog(const MatchSettings& match);

  void add(const Hit& hit) { hits_[++newest_] = hit; }
  std::uint32_t newest() const { return newest_; }

  // For a client that has all up to `known`: those that its character gave or took, and others
  // near enough to be seen. A spectator gets all.
  HitNews news_for(std::uint32_t known, std::optional<CharacterId> character,
                   Position position) const;

 private:
  Ring<Hit> hits_;
  std::uint32_t newest_ = 0;
};

template <class Stream>
void code_hit_news(Stream& stream, HitNews& news, Tick now) {
  constexpr int kMetresOrder = 16;

  code_count(stream, news.through, 8, UINT32_MAX);
  news.complete = code_flag(stream, news.complete);
  code_count(stream, news.count, 0, HitNews::kCapacity);

  Position last;
  for (std::size_t index = 0; index < news.count; ++index) {
    Hit& hit = news.hits[index];
    code_residual(stream, news.numbers[index], news.through, 2);
    code_character_id(stream, hit.attacker);
    code_character_id(stream, hit.victim);
    code_residual(stream, hit.tick.value, now.value, 4);
    code_count(stream, hit.swing, 12, UINT32_MAX);
    code_count(stream, hit.attack, 1, UINT16_MAX);
    code_count(stream, hit.hitbox, 2, UINT16_MAX);
    hit.guarded = code_flag(stream, hit.guarded);

    code_residual(stream, hit.point.x, last.x, kMetresOrder);
    code_residual(stream, hit.point.y, last.y, kMetresOrder);
    code_residual(stream, hit.point.z, last.z, kMetresOrder);
    stream.require(is_in_world(hit.point));
    last = hit.point;
  }
}

}  // namespace surefoot
