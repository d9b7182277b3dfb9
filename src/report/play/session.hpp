// One run of `surefoot play`: a match in real time, and all that the page can do to it.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "report/play/controls.hpp"
#include "report/play/live_match.hpp"

namespace surefoot::play {

// What changes only when a character is reloaded.
struct Scenery {
  std::vector<CharacterPtr> characters;
  const Level* level = nullptr;
  Position origin;  // near the action; the page's positions are relative to it
};

struct Frame {
  Scenery scenery;
  std::uint32_t reloads = 0;
  std::vector<Shown> displayed;
  std::vector<Shown> on_server;
  std::vector<Placement> platforms;
  Gauges gauges;
  Controls controls;
  // From the last loading of each character.
  std::vector<std::string> errors;
  Warnings warnings;
};

struct Saved {
  std::filesystem::path folder;
  std::string command;  // that shows it
};

// Any thread may call any function.
class Session {
 public:
  // Seconds on a steady clock.
  using Clock = std::function<double()>;

  // The settings' level must outlive the session. Captures go under `out`.
  Session(const SimSettings& settings, std::filesystem::path out, Clock clock);

  // Takes the page's input, runs the match up to the page's frame, and returns that frame.
  Frame frame(const FrameRequest& request);
  // Call it many times a second. It keeps the match running while no page asks for frames.
  void keep_time();

  // A new mode or tick rate starts a new match, with everybody where they were.
  Result<void> change(const Query& controls);
  // So does a new character. After an error the old one keeps running.
  void reload(std::size_t kind, const Result<CharacterPtr>& character, Warnings warnings);

  void spike();
  void shove();
  Result<Saved> save();

  Scenery scenery();

 private:
  struct News {
    std::string error;
    Warnings warnings;
  };

  Result<void> restart(SimSettings settings, const Controls& controls, std::uint32_t reloads);
  void run_until(double time);
  double time_of_frame(double page_time, double now);
  Scenery current_scenery() const;

  const std::filesystem::path out_;
  const Clock clock_;
  // Held through a change, a reload or a save, so that these can do their slow parts while frames
  // go on. The controls, the match's settings and which match it is change only with both held.
  std::mutex slow_work_;
  std::mutex mutex_;  // for all below

  Controls controls_;
  std::unique_ptr<LiveMatch> match_;
  double match_start_ = 0;  // on the clock
  std::uint32_t reloads_ = 0;
  std::vector<News> news_;  // by kind

  std::optional<double> page_offset_;  // from the page's clock to ours
  double last_frame_ = 0;
  double last_input_ = 0;
};

}  // namespace surefoot::play
