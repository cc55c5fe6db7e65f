#include <CLI/CLI.hpp>
#include <array>

#include <bifovea/error.hpp>
#include <bifovea/platform/environment.hpp>

#include "cli/common/command.hpp"
#include "cli/common/console.hpp"

namespace bifovea::cli {
namespace {

void add_common_options(CLI::App& parser, CommonOptions& options) {
  parser
      .add_option("--device", options.device,
                  "auto, cuda, opencl, an id such as opencl:1, or part of a device's name")
      ->type_name("DEVICE");
  parser.add_flag("--json", options.json, "Print the results as one JSON object");
}

ExitStatus parse_and_run(const std::vector<std::string>& arguments) {
  CLI::App app("Real-time computer vision on any GPU, with the same bits on every device.",
               "bifovea");
  app.allow_windows_style_options(false);  // Or /dev/stdin and /data/a.png would be options there.
  app.set_version_flag("--version", "bifovea " BIFOVEA_VERSION);
  app.footer(
      "Example:\n  bifovea stereo left.png right.png -o disparity.pfm --preview preview.png\n\n"
      "Without --device, BIFOVEA_DEVICE names the device; else it is the best GPU, else the CPU.");
  app.require_subcommand(0, 1);
  app.fallthrough();
  CommonOptions common;
  add_common_options(app, common);
  const std::array commands{
      add_devices_command(app), add_stereo_command(app), add_motion_command(app),
      add_track_command(app),   add_label_command(app),  add_maxflow_command(app),
      add_seams_command(app),   add_cutout_command(app), add_matte_command(app),
      add_faces_command(app),   add_train_command(app),  add_saliency_command(app),
      add_apply_command(app),   add_bench_command(app),  add_selftest_command(app),
      add_tune_command(app),    add_checkup_command(app)};
  for (const Command& command : commands) add_common_options(*command.parser, common);

  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& request) {
    app.exit(request);
    return done;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw ParameterError(detail::concat(error.what(), "\nSee: bifovea ",
                                        chosen.empty() ? "" : chosen[0]->get_name() + ' ',
                                        "--help"));
  }
  for (const Command& command : commands) {
    if (command.parser->parsed()) return command.run(common);
  }
  throw ParameterError("a command is needed\n\n" + app.help());
}

}  // namespace
}  // namespace bifovea::cli

int main(int argc, char** argv) {
  using namespace bifovea::cli;
  try {
    const std::vector<std::string> arguments = bifovea::system::start_program(argc, argv);
    hide_passwords_of(arguments);
    return parse_and_run(arguments);
  } catch (const bifovea::ParameterError& error) {
    report_error(error.what());
    return bad_usage;
  } catch (const std::bad_alloc&) {
    report_error("the host is out of memory");
  } catch (const std::exception& error) {
    report_error(error.what());
  }
  return failed;
}
