// A small game that shares no code with Surefoot, and logs traces as another engine would.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "capture/trace/read.hpp"

namespace surefoot::test {

enum class ToyFault : std::uint8_t {
  kNone,
  kLostInput,     // the server keeps an old stick for a while
  kLateState,     // the server leaves a dash late
  kSlowBlend,     // the server's weight rises at another rate
  kStickDriven,   // the server moves at the mean speed, not by the stride
  kFaintRoot,     // the server's root velocity is off by less than the tolerance
  kClientWall,    // only the client is slowed by something
  kStaleDelta,    // the client decodes against the wrong packet
  kDisplayJump,   // the display is thrown 12 cm for a while
  kDisplayDrift,  // the display wanders sideways
  kWrongJoint,    // a joint is 1 cm off on the client
  kSlidingFoot,   // a planted foot creeps
  kOtherContent,  // the client has another build
  kSkippedTicks,  // the client's count jumps by three
};

struct ToyMatch {
  std::uint64_t seed = 1;
  ToyFault fault = ToyFault::kNone;
  double fault_at = 3;  // seconds
  double seconds = 6;
  double rate = 60;      // ticks a second
  double speed = 3;      // metres a second, running
  double smoothing = 0;  // the display's time constant; with none it lags by half a tick
  bool corrects = true;  // the client takes the server's state a round trip after a mismatch
};

struct ToyLog {
  std::vector<std::string> names;  // the first is "tick" or "time"
  std::vector<std::vector<double>> rows;

  // A name is a column's or a whole stage's. The first column is always kept.
  ToyLog only(const std::vector<std::string>& kept_names) const;
  void change(const std::string& name, const std::function<double(double)>& to);
  std::string csv(int decimals = 5) const;
};

struct ToyLogs {
  ToyLog server;
  ToyLog client;
  std::uint32_t fault_tick = 0;  // the first on which the fault changed anything

  std::vector<TraceText> texts(int decimals = 5) const;
};

ToyLogs play_toy(const ToyMatch& match);

// How a peer with a variable step looks at a match that was played at a high rate.
struct ToyFrames {
  double fps = 30;
  double unevenness = 0.3;  // the share by which a frame may be longer or shorter
  double start = 0;         // seconds into the match
  double clock = 0;         // what its clock reads when the match starts
  double pace = 1;          // its clock's seconds in a true one
  double jitter = 0;        // seconds by which it may misread that clock
};

ToyLog sample_frames(const ToyLog& log, double rate, const ToyFrames& frames, std::uint64_t seed);

}  // namespace surefoot::test
