#include "cli/command.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <sstream>
#include <stdexcept>

#include "support/files.hpp"

namespace surefoot::test {
namespace {

std::string contents(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

}  // namespace

CommandResult run_surefoot(std::vector<std::string> arguments) {
  const ScratchFolder folder;
  const std::filesystem::path out = folder.write("out", "");
  const std::filesystem::path err = folder.write("err", "");

  arguments.insert(arguments.begin(), SUREFOOT_COMMAND);
  std::vector<char*> pointers(arguments.size() + 1);
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    pointers[index] = arguments[index].data();
  }

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY, 0);
  pid_t child = 0;
  const int failure = posix_spawn(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);

  int status = 0;
  if (failure != 0 || waitpid(child, &status, 0) != child) {
    throw std::runtime_error("cannot run " + arguments[0]);
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), contents(out),
          contents(err)};
}

}  // namespace surefoot::test
