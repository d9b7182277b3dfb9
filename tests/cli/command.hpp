#pragma once

#include <string>
#include <vector>

namespace surefoot::test {

struct CommandResult {
  int status = 0;  // 128 plus the signal's number if one ended it
  std::string out;
  std::string err;
};

// Runs the built `surefoot` with these arguments, through no shell.
CommandResult run_surefoot(std::vector<std::string> arguments);

}  // namespace surefoot::test
