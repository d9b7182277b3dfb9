#include "diagnose/toy_engine.hpp"

#include <algorithm>
#include <cmath>

#include "math/random.hpp"
#include "math/vector.hpp"

namespace surefoot::test {
namespace {

constexpr double kRoundTrip = 0.15;
constexpr float kStanceShare = 0.4F;

struct Stick {
  float heading = 0;
  float push = 0;
  bool dash = false;
};

struct Body {
  double x = 0;
  double z = 0;
  float yaw = 0;
  float pace = 0;
  float weight = 0;
  float phase = 0;
  int dash_ticks = 0;
  Vec3 velocity;

  Vec3 position() const {
    return {static_cast<float>(x), static_cast<float>(0.08 * x), static_cast<float>(z)};
  }
};

// The stick turns now and then, rests once, and a dash is pressed every 1.3 s.
std::vector<Stick> play_hand(const ToyMatch& match) {
  Random random(match.seed);
  const auto ticks_in = [&](double seconds) { return round_to_int(seconds * match.rate); };
  std::vector<Stick> sticks(ticks_in(match.seconds));
  float heading = 0;
  for (std::size_t tick = 0; tick < sticks.size(); ++tick) {
    if (tick % ticks_in(0.7) == 0) {
      heading += random.between(-2, 2);
    }
    const double time = static_cast<double>(tick) / match.rate;
    const bool rests = time > 1.9 && time < 2.4;
    sticks[tick] = {wrap_angle(heading), rests ? 0.0F : 1.0F, tick % ticks_in(1.3) == 5};
  }
  return sticks;
}

void step(Body& body, const Stick& stick, const ToyMatch& match, ToyFault fault) {
  const auto dt = static_cast<float>(1 / match.rate);
  const auto approach = [&](float& value, float target, float rate) {
    value += (target - value) * rate * dt;
  };

  const double dash_seconds = fault == ToyFault::kLateState ? 0.4 : 0.3;
  body.dash_ticks = stick.dash ? 1 : body.dash_ticks > 0 ? body.dash_ticks + 1 : 0;
  body.dash_ticks = body.dash_ticks > dash_seconds * match.rate ? 0 : body.dash_ticks;

  approach(body.weight, body.dash_ticks > 0 ? 1 : 0, fault == ToyFault::kSlowBlend ? 6 : 9);
  approach(body.pace, stick.push, 8);
  body.phase += 1.5F * dt;
  body.phase -= body.phase >= 1 ? 1.0F : 0.0F;
  body.yaw = wrap_angle(body.yaw + wrap_angle(stick.heading - body.yaw) * 7 * dt);

  const float stride = fault == ToyFault::kStickDriven ? 0 : 0.25F * sine(2 * kTurn * body.phase);
  const auto speed = static_cast<float>(match.speed) * (body.pace * (1 + stride) + body.weight);
  body.velocity = turned({0, 0, speed}, body.yaw);
  body.velocity.x += fault == ToyFault::kFaintRoot ? 0.0008F : 0;

  const double share = fault == ToyFault::kClientWall ? 0.6 : 1;
  body.x += body.velocity.x * dt * share;
  body.z += body.velocity.z * dt * share;
}

// Held still through the stance, and carried in a smooth arc to where the body then is.
class Foot {
 public:
  Vec3 place(const Body& body, Vec3 creep) {
    planted = body.phase < kStanceShare;
    if (planted) {
      hold_ = was_planted_ ? hold_ + creep : body.position();
    }
    was_planted_ = planted;

    const float swing = planted ? 0 : (body.phase - kStanceShare) / (1 - kStanceShare);
    const float arc = sine(kPi * swing);
    return mix(hold_, body.position(), smoothstep(swing)) + kUp * (0.12F * arc * arc);
  }

  bool planted = false;

 private:
  Vec3 hold_;
  bool was_planted_ = false;
};

std::vector<double> step_cells(double tick, const Stick& stick, const Body& body) {
  const Vec3 hand = body.position() + turned({0.3F, 1, 0.2F * sine(kTurn * body.phase)}, body.yaw);
  return {tick,
          stick.heading,
          stick.push,
          stick.dash ? 1.0 : 0.0,
          body.dash_ticks > 0 ? 1.0 : 0.0,
          body.weight,
          body.phase,
          body.velocity.x,
          body.velocity.y,
          body.velocity.z,
          body.x,
          body.position().y,
          body.z,
          body.yaw,
          hand.x,
          hand.y,
          hand.z};
}

void append(std::vector<double>& row, Vec3 point) {
  row.insert(row.end(), {point.x, point.y, point.z});
}

constexpr std::size_t kHandColumn = 14;

ToyLogs play(const ToyMatch& match) {
  const std::vector<Stick> sticks = play_hand(match);
  const auto lag = static_cast<std::size_t>(kRoundTrip * match.rate);
  Random network(match.seed, 1);

  ToyLogs logs;
  std::vector<Body> history;
  Body server;
  Body client;
  Vec3 shown;
  Vec3 easing;
  Foot foot;
  std::size_t heard = 0;
  for (std::size_t tick = 0; tick < sticks.size(); ++tick) {
    const double since = static_cast<double>(tick) / match.rate - match.fault_at;
    const auto is = [&](ToyFault fault) { return match.fault == fault && since >= 0; };
    const ToyFault active = since >= 0 ? match.fault : ToyFault::kNone;
    const ToyFault own = is(ToyFault::kClientWall) ? active : ToyFault::kNone;

    heard = is(ToyFault::kLostInput) && since < 0.9 ? heard : tick;
    step(server, sticks[heard], match, own == active ? ToyFault::kNone : active);
    history.push_back(server);

    const Vec3 before = client.position();
    if (match.corrects && tick > lag && tick % lag == 0) {
      client = history[tick - lag];
      for (std::size_t again = tick - lag + 1; again < tick; ++again) {
        step(client, sticks[again], match, own);
      }
    }
    easing = (easing + before - client.position()) * static_cast<float>(1 - 8 / match.rate);
    const Vec3 corrected = client.position();
    step(client, sticks[tick], match, own);

    const auto follow = static_cast<float>(1 / (1 + match.smoothing * match.rate));
    shown = match.smoothing > 0 ? mix(shown, client.position(), follow)
                                : mix(corrected, client.position(), 0.5F) + easing;
    Vec3 error = is(ToyFault::kDisplayJump) && since < 0.2 ? Vec3{0.12F, 0, 0} : Vec3{};
    error.z += is(ToyFault::kDisplayDrift) ? static_cast<float>(since) : 0;
    const Vec3 creep{is(ToyFault::kSlidingFoot) ? static_cast<float>(0.2 / match.rate) : 0, 0, 0};

    const auto label = static_cast<double>(tick);
    std::vector<double> sent = step_cells(label, sticks[heard], server);
    append(sent, server.position());
    sent.push_back(7);
    logs.server.rows.push_back(sent);

    std::vector<double> row =
        step_cells(label + (is(ToyFault::kSkippedTicks) ? 3 : 0), sticks[tick], client);
    row[kHandColumn] += is(ToyFault::kWrongJoint) ? 0.01 : 0;
    const Vec3 stale = is(ToyFault::kStaleDelta) ? Vec3{0, 0, 0.02F} : Vec3{};
    append(row, network.chance(0.05) ? Vec3{NAN, NAN, NAN} : server.position() + stale);
    row.push_back(match.fault == ToyFault::kOtherContent ? 8 : 7);
    append(row, shown + error);
    append(row, foot.place(client, creep));
    row.push_back(foot.planted ? 1 : 0);
    logs.client.rows.push_back(row);
  }

  logs.server.names = {"tick",         "input.heading", "input.push", "input.dash", "machine.state",
                       "blend.weight", "blend.phase",   "root.vx",    "root.vy",    "root.vz",
                       "move.x",       "move.y",        "move.z",     "move.yaw",   "pose.hand_x",
                       "pose.hand_y",  "pose.hand_z",   "codec.x",    "codec.y",    "codec.z",
                       "assets.build"};
  logs.client.names = logs.server.names;
  logs.client.names.insert(logs.client.names.end(),
                           {"interp.x", "interp.y", "interp.z", "ik.left_x", "ik.left_y",
                            "ik.left_z", "ik.left_planted"});
  return logs;
}

bool is_named(const std::string& column, const std::string& name) {
  return column == name || column.substr(0, column.find('.')) == name;
}

bool is_same(const std::vector<double>& a, const std::vector<double>& b) {
  return std::equal(a.begin(), a.end(), b.begin(),
                    [](double x, double y) { return x == y || std::isnan(x); });
}

}  // namespace

ToyLogs play_toy(const ToyMatch& match) {
  ToyLogs logs = play(match);
  ToyMatch sound = match;
  sound.fault = ToyFault::kNone;
  const ToyLogs clean = match.fault == ToyFault::kNone ? ToyLogs{} : play(sound);
  for (std::uint32_t& tick = logs.fault_tick; tick < clean.server.rows.size(); ++tick) {
    if (!is_same(logs.server.rows[tick], clean.server.rows[tick]) ||
        !is_same(logs.client.rows[tick], clean.client.rows[tick])) {
      break;
    }
  }
  return logs;
}

ToyLog ToyLog::only(const std::vector<std::string>& kept_names) const {
  ToyLog kept{{}, std::vector<std::vector<double>>(rows.size())};
  for (std::size_t column = 0; column < names.size(); ++column) {
    const auto fits = [&](const std::string& name) { return is_named(names[column], name); };
    if (column == 0 || std::any_of(kept_names.begin(), kept_names.end(), fits)) {
      kept.names.push_back(names[column]);
      for (std::size_t row = 0; row < rows.size(); ++row) {
        kept.rows[row].push_back(rows[row][column]);
      }
    }
  }
  return kept;
}

void ToyLog::change(const std::string& name, const std::function<double(double)>& to) {
  for (std::size_t column = 0; column < names.size(); ++column) {
    for (std::size_t row = 0; is_named(names[column], name) && row < rows.size(); ++row) {
      rows[row][column] = to(rows[row][column]);
    }
  }
}

std::string ToyLog::csv(int decimals) const {
  std::string text;
  for (const std::string& name : names) {
    text += name;
    text += ',';
  }
  text.back() = '\n';

  for (const std::vector<double>& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string& name = names[column];
      const bool is_whole = name == "tick" || name == "assets.build" || name.ends_with("planted");
      if (name == "machine.state") {
        text += row[column] > 0 ? "dash" : "run";
      } else if (!std::isnan(row[column])) {
        text += fmt::format("{:.{}f}", row[column], is_whole ? 0 : column == 0 ? 5 : decimals);
      }
      text += ',';
    }
    text.back() = '\n';
  }
  return text;
}

std::vector<TraceText> ToyLogs::texts(int decimals) const {
  return {{"server.csv", server.csv(decimals)}, {"client.csv", client.csv(decimals)}};
}

ToyLog sample_frames(const ToyLog& log, double rate, const ToyFrames& frames, std::uint64_t seed) {
  Random random(seed, 2);
  ToyLog sampled{log.names};
  sampled.names[0] = "time";
  double time = frames.start;
  while (time * rate + 1 < static_cast<double>(log.rows.size())) {
    std::vector<double> row = log.rows[round_to_int(time * rate)];
    row[0] = frames.clock + row[0] / rate * frames.pace + frames.jitter * random.between(-1, 1);
    sampled.rows.push_back(row);
    time += (1 + frames.unevenness * random.between(-1, 1)) / frames.fps;
  }
  return sampled;
}

}  // namespace surefoot::test
