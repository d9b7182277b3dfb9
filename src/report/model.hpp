// What a report holds. viewer/src/report/data.ts is the same in the page's terms, and lists the
// columns of each sheet.
//
// A run has one time axis, in seconds from its first tick. Whatever concerns a character lies at
// that character's own tick, so the peers' values for one tick are at one time.
#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "diagnose/report.hpp"
#include "import/mesh/skinned_mesh.hpp"
#include "report/sheet.hpp"
#include "surefoot/character.hpp"
#include "surefoot/combat.hpp"
#include "surefoot/level.hpp"

namespace surefoot::report {

struct Window {
  double from = 0;
  double to = std::numeric_limits<double>::infinity();

  bool holds(double seconds) const { return seconds >= from && seconds <= to; }
};

struct Block {
  double from = 0;  // the time of its first row
  SheetPlace sheet;
};

// Values for the table of stages, in columns named "stage.field".
struct Ledger {
  std::vector<Block> blocks;
  bool per_frame = false;  // its rows are not ticks, and are not compared with the authority's
  bool inherits = false;   // a missing value is the same as the authority's
  bool marked = false;  // a column "differs:stage.field" says where it differs from the authority's
};

// In centimetres, over the report's window. Each is missing if nothing was there to measure.
struct Figures {
  double corrections = kMissing;  // a count
  double max_correction = kMissing;
  double max_error = kMissing;
  double mean_slide = kMissing;
  double max_slide = kMissing;
};

// Passes over missing values.
inline void raise_to(double& most, double value) {
  most = std::isnan(most) || value > most ? value : most;
}

// Another character, at each tick on which a track's attacks were tested against it.
struct Rewinds {
  std::size_t character = 0;
  SheetPlace frames;
  SheetPlace poses;
};

// One character on one peer.
struct Track {
  std::size_t peer = 0;
  std::size_t character = 0;
  bool owned = false;
  std::optional<std::size_t> rig;

  SheetPlace ticks;
  SheetPlace frames;
  SheetPlace poses;
  SheetPlace plants;
  SheetPlace corrections;
  SheetPlace waits;
  SheetPlace events;
  SheetPlace attacks;
  std::vector<Rewinds> rewinds;
  std::vector<Ledger> ledgers;

  // What the numbers of a column stand for, by its name; and "clips", "buttons" and "events".
  std::map<std::string, std::vector<std::string>> words;
  Figures figures;
};

struct Peer {
  std::string name;
  SheetPlace down;  // packets from the server
  SheetPlace up;
};

struct MovingPart {
  SheetPlace shape;
  SheetPlace path;
};

// All that the peers said of one hit.
struct ShownHit {
  double at = 0;
  std::size_t attacker = 0;  // both among the run's characters
  std::size_t victim = 0;
  std::string attack;
  std::string hitbox;
  bool guarded = false;
  EventStatus status = EventStatus::kConfirmed;  // the last word
  Position point;
  bool predicted = false;
};

struct Run {
  std::string name;
  Window span;
  double tick_rate = 60;
  std::optional<double> first_tick;  // at time 0; empty for peers with no fixed step
  double first_clock = 0;            // such peers' authority's own clock at time 0
  double pose_rate = 0;  // the fewest frames a second that it keeps; 0 if it keeps them all

  std::array<double, 3> origin{};  // a point near the action, in metres
  SheetPlace level;
  std::vector<MovingPart> platforms;

  std::vector<Peer> peers;  // the authority first
  std::vector<std::string> characters;
  std::vector<Track> tracks;
  std::vector<ShownHit> hits;  // in order of time

  Diagnosis diagnosis;
  std::vector<double> incident_times;  // of each incident's first moment, or missing
  std::vector<std::string> notes;      // on what the page shows
};

struct Look {
  CharacterPtr character;
  MeshPtr mesh;
  std::uint64_t hash = 0;  // of the character
};

struct Report {
  std::vector<Run> runs;
  std::vector<Look> rigs;
  Pack pack;
};

// Gives the run its level, in metres from `origin`, and the shapes of its platforms.
void add_shapes(const LevelGeometry& level, Position origin, Run& run, Pack& pack);

// The data for page_html().
std::string pack_report(Report report);

}  // namespace surefoot::report
