// What the name of a column means.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "import/result.hpp"

namespace surefoot::tracing {

struct Heading {
  enum class Kind : std::uint8_t { kTick, kTime, kPeer, kCharacter, kRole, kValue, kOther };

  Kind kind = Kind::kOther;
  std::string stage;
  std::string field;
  double seconds = 1;  // in one unit of a kTime column

  // "move_speed" might be move.speed or some column of the game's own, as "input_lag" is.
  bool doubtful = false;

  bool is_key() const { return kind == Kind::kTick || kind == Kind::kTime; }
};

class Headings {
 public:
  // From the words given to --map.
  static Result<Headings> with_map(std::span<const std::string> map);

  Heading read(std::string_view name) const;

 private:
  std::map<std::string, Heading> mapped_;
};

// True for "x", "vx" and "left_x": one coordinate of a position or a velocity.
bool is_coordinate(std::string_view stage, std::string_view field);

}  // namespace surefoot::tracing
