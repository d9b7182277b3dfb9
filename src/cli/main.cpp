// The only file that sees CLI11, which is slow to compile.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>

#include "cli/commands.hpp"
#include "cli/output.hpp"

namespace surefoot {
namespace {

CLI::App* add_inspect(CLI::App& app, InspectOptions& options) {
  CLI::App* command =
      app.add_subcommand("inspect", "Show a file's skeleton, clips, root travel and foot contacts");
  command->add_option("file", options.file, "A character, glTF, BVH or OBJ file, or 'mannequin'")
      ->required();
  command->add_option("--assets", options.assets, "Where a character's clip files are");
  command->add_option("--clip", options.clip, "Show one clip, by name or index");
  command->add_option("--at", options.at, "Show the joints at this many seconds into the clip");
  command->add_flag("--json", options.json, "Print one JSON object");
  return command;
}

int run(int argc, char** argv) {
  CLI::App app("Animation-driven characters for networked games", "surefoot");
  app.set_version_flag("--version", SUREFOOT_VERSION);

  InspectOptions inspect_options;
  const CLI::App* inspect = add_inspect(app, inspect_options);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return report_error(std::string(error.what()) + "; see --help");
  }

  if (inspect->parsed()) {
    return run_inspect(inspect_options);
  }
  return report_error("no command given; see surefoot --help");
}

}  // namespace
}  // namespace surefoot

int main(int argc, char** argv) {
  try {
    const int status = surefoot::run(argc, argv);
    return std::fflush(stdout) == 0 ? status : surefoot::report_error("cannot write the results");
  } catch (const std::exception& error) {
    return surefoot::report_error(error.what());
  }
}
