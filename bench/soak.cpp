// One row of the table of docs/movement.md. It exits with 1 if it finds a fault.
//
//   surefoot_soak CHARACTER.toml LEVEL STEPS SEED [drop|thin|nudge]
#include "lab/soak/soak.hpp"

#include <cstdio>
#include <cstdlib>
#include <map>

#include "lab/mannequin/mannequin.hpp"

namespace surefoot {
namespace {

constexpr int kPlayers = 8;
// Starts are picked from among this many, a metre or so apart, to cover more of the level.
constexpr int kPlaces = 800;

Result<bool> run(const std::vector<std::string>& arguments) {
  const std::map<std::string, soak::Plant> plants{{"", soak::Plant::kNone},
                                                  {"drop", soak::Plant::kDrop},
                                                  {"thin", soak::Plant::kThin},
                                                  {"nudge", soak::Plant::kNudge}};
  const auto plant = plants.find(arguments.size() == 5 ? arguments[4] : "");
  const auto number = [&](std::size_t at) { return std::strtoull(arguments[at].c_str(), {}, 10); };
  if (arguments.size() < 4 || arguments.size() > 5 || plant == plants.end() || number(2) == 0) {
    return fail("give: CHARACTER.toml LEVEL STEPS SEED [drop|thin|nudge]");
  }

  Warnings warnings;
  const Result<BakedCharacter> baked = bake_lab_character(arguments[0], {}, warnings);
  const Result<Level> level = open_level(arguments[1], warnings);
  if (!baked || !level) {
    return baked ? error_of(level) : error_of(baked);
  }
  const auto places = find_spawns(*level, baked->character->body, {}, kPlaces);
  if (!places) {
    return error_of(places);
  }

  SimSettings settings{.characters = {baked->character},
                       .level = &*level,
                       .network = *network_profile("bad"),
                       .seed = number(3)};
  for (std::size_t place = 0; place < kPlaces; place += kPlaces / kPlayers) {
    settings.spawns.push_back((*places)[place]);
  }

  const soak::Counts counts = soak::run(settings, number(2), plant->second);
  fmt::print("| {}, {} | {} | {} | {} | {} | {} | {} | {} |\n",
             std::filesystem::path(arguments[0]).stem().string(),
             std::filesystem::path(arguments[1]).filename().string(), counts.steps,
             counts.passed_through, counts.inside, counts.corrections, counts.falls_off,
             counts.riding, counts.crushes);
  if (!counts.is_clean()) {
    fmt::print(stderr, "the first fault: {}\n", counts.first_fault);
  }
  return counts.is_clean();
}

}  // namespace
}  // namespace surefoot

int main(int argc, char** argv) {
  const surefoot::Result<bool> clean = surefoot::run({argv + 1, argv + argc});
  if (!clean) {
    fmt::print(stderr, "error: {}\n", clean.error());
    return 2;
  }
  return *clean ? 0 : 1;
}
