#include <chrono>
#include <csignal>
#include <cstdio>
#include <thread>

#include "cli/output.hpp"
#include "cli/sim_setup.hpp"
#include "report/page.hpp"
#include "report/play/server.hpp"
#include "report/play/watched_character.hpp"

namespace surefoot {
namespace {

using namespace std::chrono_literals;
using Watched = std::vector<play::WatchedCharacter>;

constexpr auto kFilePoll = 100ms;
constexpr timespec kTimePoll{.tv_nsec = 20'000'000};

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// Threads that start later inherit the mask, so the signals come only to sigtimedwait.
sigset_t block_stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

// It has a thread of its own, so that the match goes on while a character bakes.
void reload_on_change(const std::stop_token& stop, Watched& watched, play::Session& session) {
  for (; !stop.stop_requested(); std::this_thread::sleep_for(kFilePoll)) {
    for (std::size_t kind = 0; kind < watched.size(); ++kind) {
      if (!watched[kind].is_due()) {
        continue;
      }

      Warnings warnings;
      const Result<CharacterPtr> character = watched[kind].load(warnings);
      report_warnings(warnings);
      if (!character) {
        report_warnings({"not reloaded: " + character.error()});
      }
      session.reload(kind, character, std::move(warnings));
    }
  }
}

int serve(const PlayOptions& options, const SimSettings& settings, Watched& watched) {
  const sigset_t stop_signals = block_stop_signals();
  play::Session session(settings, options.out, steady_seconds);
  const auto server = play::PageServer::start(session, options.port);
  if (!server) {
    return report_error(server.error());
  }

  fmt::print("{}\n", (*server)->url());
  if (std::fflush(stdout) != 0) {
    return report_error("cannot write the page's address");
  }
  fmt::print(stderr, "Open that address in a browser on this machine. Ctrl-C stops the match.\n");

  const std::jthread reloader(
      [&](const std::stop_token& stop) { reload_on_change(stop, watched, session); });
  const double start = steady_seconds();
  while (sigtimedwait(&stop_signals, nullptr, &kTimePoll) < 0 &&
         !(options.seconds && steady_seconds() - start >= *options.seconds)) {
    session.keep_time();
  }
  return kExitFine;
}

}  // namespace

int run_play(const PlayOptions& options) {
  SimOptions match = options.match;
  match.seconds = options.seconds.value_or(match.seconds);
  if (match.modes.size() != 1 || match.networks.size() != 1) {
    return report_error("play takes one --mode and one --network; change them on the page");
  }
  if (options.port < 0 || options.port > UINT16_MAX) {
    return report_error(fmt::format("--port {}: out of range; give a value from 1 to {}",
                                    options.port, UINT16_MAX));
  }

  Watched watched;
  const CharacterLoader load = [&](const std::string& file, const std::string& assets,
                                   Warnings& warnings) {
    return watched.emplace_back(file, assets).load(warnings);
  };
  Warnings warnings;
  const Result<SimPlan> plan =
      require_page().and_then([&] { return plan_match(match, load, warnings); });
  report_warnings(warnings);
  return plan ? serve(options, plan->runs.front().settings, watched) : report_error(plan.error());
}

}  // namespace surefoot
