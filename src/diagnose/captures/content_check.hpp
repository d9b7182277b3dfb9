// Peers that run different content: what differs, and the first tick at which it mattered.
#pragma once

#include <optional>
#include <vector>

#include "diagnose/captures/alignment.hpp"
#include "diagnose/captures/rerun.hpp"

namespace surefoot::diagnosing {

class ContentCheck {
 public:
  // `captures` must outlive it.
  explicit ContentCheck(const Captures& captures);

  // Runs the event again with the content that its peer should have had.
  void add(std::size_t peer, const Event& event);

  // Empty if all have the same content.
  std::optional<Incident> incident() const;

 private:
  struct Consequence {
    Tick tick;
    std::uint16_t slot = 0;
    std::string what;  // "root.vx is 1 and would have been 2"
  };

  struct Suspect {
    Rerunner own;
    Rerunner rival;
    std::optional<Consequence> first;
  };

  static std::optional<std::string> consequence(Suspect& suspect, const StepEvent& step);
  static std::optional<std::string> consequence(Suspect& suspect, const FrameEvent& frame);
  static std::optional<std::string> consequence(Suspect& suspect, const PoseEvent& pose);
  static std::optional<std::string> consequence(Suspect& suspect, const LifeEvent& spawn);

  const Captures* captures_;
  std::size_t usual_ = 0;  // a peer with the content that most have
  std::vector<std::size_t> odd_;
  bool outvoted_ = false;
  std::vector<std::optional<Suspect>> suspects_;  // by peer
};

}  // namespace surefoot::diagnosing
