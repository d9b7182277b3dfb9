// What one capture holds within a report's window, sorted by character.
#pragma once

#include <map>
#include <vector>

#include "capture/reader.hpp"
#include "diagnose/slide/plants.hpp"
#include "report/model.hpp"

namespace surefoot::report {

// Puts a run's ticks on its time axis.
struct Axis {
  Tick zero;
  int tick_rate = 60;

  double at(Tick tick, float fraction = 0) const {
    return (static_cast<double>(tick - zero) + fraction) / tick_rate;
  }
};

// Poses a second that a report keeps.
struct PoseRates {
  double simulated = 60;  // of a character on the server and on its owner's screen
  double remote = 60;
};

struct Cut {
  Axis axis;
  Window window;
  PoseRates rates;
  // By slot, the times around which every frame is kept.
  std::multimap<std::string, double> incidents;
};

struct KeptFrame {
  double at = 0;     // it never decreases
  double clock = 0;  // the peer's own
  double world = 0;  // of the platforms, on the same axis as `at`
  Position position;
  float yaw = 0;
  bool cut = false;  // it was teleported since the last one

  // Only a client's.
  Vec3 ride;  // as in FrameEvent
  float ride_yaw = 0;
  bool extrapolated = false;
  bool pose_matched = true;
  std::uint8_t contacts = 0;
  float smoothing = 0;
  float body_offset = 0;
  std::array<float, kLegCount> ik_shifts{};  // how far the IK moved each ankle
};

// Its places and directions are in its platform's space, if it is on one.
struct KeptPlant {
  TracedPlant traced;
  double from = 0;
  double to = 0;
  float yaw = 0;
  Vec3 normal;
};

struct KeptCorrection {
  double at = 0;
  float cm = 0;
  CorrectionCause cause = CorrectionCause::kUnexplained;
};

// A slot that holds two kinds in turn counts as two characters.
struct CharacterKey {
  std::uint16_t slot = 0;
  std::uint16_t kind = 0;

  bool operator<(const CharacterKey& other) const {
    return std::pair(slot, kind) < std::pair(other.slot, other.kind);
  }
};

struct KeptRewind {
  RewindEvent event;
  double present = 0;  // how far the server had got with the other character by then
};

struct RewindRecord {
  CharacterPtr character;
  std::map<double, KeptRewind> by_time;  // the first of each tick
};

struct CharacterRecord {
  CharacterPtr character;
  bool owned = false;

  // Both by time. The steps are the server's or the owner's first predictions, and the states are
  // those that were sent or decoded.
  std::map<double, StepEvent> steps;
  std::map<double, State> states;

  std::vector<KeptFrame> frames;
  std::vector<Transform> poses;  // each frame's joints in turn, until they are packed
  SheetPlace packed_poses;

  std::vector<KeptPlant> plants;
  std::vector<KeptCorrection> corrections;
  std::vector<double> waits;                     // the ticks whose input was late
  std::map<CharacterKey, RewindRecord> rewinds;  // by whom its attacks were tested against
};

struct TimedPacket {
  double clock = 0;
  PacketEvent event;
};

struct PeerRecord {
  std::map<CharacterKey, CharacterRecord> characters;
  std::vector<TimedPacket> packets;
  std::vector<Hit> hits;
  // By the time of an input's tick, when the server's state for that tick first came.
  std::map<double, double> confirmations;
};

// `poses` has each frame's joints in turn. Seven columns a joint, named by their numbers.
Sheet pose_sheet(const Character& character, std::span<const Transform> poses);

// Reads `capture` from its first event.
Result<PeerRecord> read_peer(CaptureReader& capture, const Cut& cut, Pack& pack);

// Stands in for a server that left no capture, with the states that its clients decoded.
PeerRecord server_as_heard(std::span<const PeerRecord> clients, const Cut& cut, Pack& pack);

}  // namespace surefoot::report
